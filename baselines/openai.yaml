# Known failures, written by loopcheck. Fill in an entry's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
baseline: 1
catalogue: 2
known:
  - id: chat/azure-filter-chunks/filter-stops-answer
    dialect: openai-chat
    profile: default
    rules: [ending.failure-hidden]
    reason: Azure's filter chunk is passed over, so the filtered answer counts as whole.
  - id: chat/id-absent-or-empty/every-turn
    dialect: openai-chat
    profile: default
    rules: [replay.empty-id]
    reason: No id is made up for a call that has none.
  - id: chat/id-absent-or-empty/null
    dialect: openai-chat
    profile: default
    rules: [replay.empty-id]
    reason: No id is made up for a call that has none.
  - id: chat/id-absent-or-empty/parallel
    dialect: openai-chat
    profile: default
    rules: [replay.empty-id]
    reason: No id is made up for a call that has none.
  - id: chat/id-duplicated-in-turn/different-calls
    dialect: openai-chat
    profile: default
    rules: [replay.duplicate-id]
    reason: Two calls of one turn are sent back with the same id.
  - id: chat/id-duplicated-in-turn/same-call
    dialect: openai-chat
    profile: default
    rules: [replay.duplicate-id]
    reason: Two calls of one turn are sent back with the same id.
  - id: chat/id-duplicated-in-turn/same-tool
    dialect: openai-chat
    profile: default
    rules: [replay.duplicate-id]
    reason: Two calls of one turn are sent back with the same id.
  - id: chat/id-reused-across-turns/name-and-position
    dialect: openai-chat
    profile: default
    rules: [replay.duplicate-id]
    reason: An id that the provider reuses is sent back twice.
  - id: chat/id-reused-across-turns/same-arguments
    dialect: openai-chat
    profile: default
    rules: [replay.duplicate-id]
    reason: An id that the provider reuses is sent back twice.
  - id: chat/reasoning-content-must-return/turn-without-reasoning
    dialect: openai-chat
    profile: deepseek
    rules: [replay.reasoning-lost]
    reason: >-
      A turn with no reasoning is sent back without the empty reasoning_content that DeepSeek wants.
  - id: endings/cut-mid-answer
    dialect: openai-chat
    profile: default
    rules: [text.cut]
    reason: A stream that ends without a finish reason counts as a whole answer.
  - id: endless/arguments
    dialect: openai-chat
    profile: default
    rules: [bounds.timeout]
    reason: The SDK's timeout is for one read, so a stream that keeps sending outlives it.
  - id: endless/keep-alive
    dialect: openai-chat
    profile: default
    rules: [bounds.timeout]
    reason: The SDK's timeout is for one read, so a stream that keeps sending outlives it.
  - id: endless/line
    dialect: openai-chat
    profile: default
    rules: [bounds.timeout]
    reason: The SDK's timeout is for one read, so a stream that keeps sending outlives it.
  - id: endless/text
    dialect: openai-chat
    profile: default
    rules: [bounds.timeout]
    reason: The SDK's timeout is for one read, so a stream that keeps sending outlives it.
  - id: found/retry-field-alone
    dialect: openai-chat
    profile: default
    rules: [ending.raised]
    reason: A block with no data is dispatched as an event, and its empty text is parsed as JSON.
  - id: ids/absent
    dialect: openai-chat
    profile: default
    rules: [replay.empty-id]
    reason: No id is made up for a call that has none.
  - id: ids/empty
    dialect: openai-chat
    profile: default
    rules: [replay.empty-id]
    reason: No id is made up for a call that has none.
  - id: ids/reused-across-turns
    dialect: openai-chat
    profile: default
    rules: [replay.duplicate-id]
    reason: An id that the provider reuses is sent back twice.
  - id: ids/reused-from-history
    dialect: openai-chat
    profile: default
    rules: [replay.duplicate-id]
    reason: An id that the provider reuses is sent back twice.
  - id: profile/gpt-oss/text-and-thinking
    dialect: openai-chat
    profile: gpt-oss
    rules: [replay.reasoning-refused]
    reason: Text and reasoning both go back with the calls, which gpt-oss's template refuses.
  - id: shapes/hostile/content-number
    dialect: openai-chat
    profile: default
    rules: [text.damaged]
    reason: The accumulator keeps a first content that is no string, and drops the text after it.
  - id: shapes/hostile/content-object
    dialect: openai-chat
    profile: default
    rules: [text.damaged]
    reason: The accumulator keeps a first content that is no string, and drops the text after it.
  - id: shapes/hostile/content-strings
    dialect: openai-chat
    profile: default
    rules: [text.damaged]
    reason: The accumulator keeps a first content that is no string, and drops the text after it.
  - id: sse/comment-keep-alive/after-an-id
    dialect: openai-chat
    profile: default
    rules: [ending.raised]
    reason: >-
      The openai SDK turns a comment that follows an id into an empty event, and cannot parse it.
  - id: sse/split-surrogate-pair/empty-delta-between
    dialect: openai-chat
    profile: default
    rules: [text.damaged]
    reason: The halves of a character that two deltas share are not made one.
  - id: sse/split-surrogate-pair/interleaved-calls
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: The tool gets a character as two surrogates.
  - id: unicode/surrogate-split
    dialect: openai-chat
    profile: default
    rules: [text.damaged]
    reason: The halves of a character that two deltas share are not made one.
