# Known failures, written by loopcheck. Fill in an entry's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
baseline: 1
catalogue: 3
known:
  - id: chat/arguments-as-object/whole
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator passes on arguments that are not the text of an object, and the loop crashes on them."
  - id: chat/arguments-double-encoded/object-in-a-string
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator passes on arguments that are not the text of an object, and the loop crashes on them."
  - id: chat/arguments-empty-or-null/absent
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator passes on arguments that are not the text of an object, and the loop crashes on them."
  - id: chat/arguments-empty-or-null/null
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator passes on arguments that are not the text of an object, and the loop crashes on them."
  - id: chat/arguments-empty-or-null/null-text
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator passes on arguments that are not the text of an object, and the loop crashes on them."
  - id: chat/arguments-resent-at-end/with-header
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator joins the names that share an index, and the loop finds no such tool, a KeyError."
  - id: chat/azure-filter-chunks/filter-stops-answer
    dialect: openai-chat
    profile: default
    rules: [ending.failure-hidden]
    reason: Azure's filter chunk is passed over, so the filtered answer counts as whole.
  - id: chat/empty-object-then-arguments/object
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator passes on arguments that are not the text of an object, and the loop crashes on them."
  - id: chat/header-repeated/id-and-name
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator joins the names that share an index, and the loop finds no such tool, a KeyError."
  - id: chat/header-repeated/name
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator joins the names that share an index, and the loop finds no such tool, a KeyError."
  - id: chat/header-repeated/name-with-null-id
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator joins the names that share an index, and the loop finds no such tool, a KeyError."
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
  - id: chat/index-missing/anonymous-fragments
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator uses the index as a place in a list, and crashes if it is missing or skips one."
  - id: chat/index-missing/whole-calls
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator uses the index as a place in a list, and crashes if it is missing or skips one."
  - id: chat/index-not-zero-based/after-reasoning
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator uses the index as a place in a list, and crashes if it is missing or skips one."
  - id: chat/index-not-zero-based/from-minus-one
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator joins the names that share an index, and the loop finds no such tool, a KeyError."
  - id: chat/index-not-zero-based/from-one
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator uses the index as a place in a list, and crashes if it is missing or skips one."
  - id: chat/index-not-zero-based/gap
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator uses the index as a place in a list, and crashes if it is missing or skips one."
  - id: chat/parallel-all-index-zero/first-has-no-arguments
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator joins the names that share an index, and the loop finds no such tool, a KeyError."
  - id: chat/parallel-all-index-zero/one-chunk
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator joins the names that share an index, and the loop finds no such tool, a KeyError."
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
  - id: found/one-index-optional-arguments
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator joins the names that share an index, and the loop finds no such tool, a KeyError."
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
  - id: index/negative
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator joins the names that share an index, and the loop finds no such tool, a KeyError."
  - id: index/two-calls-one-index/fragmented
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator joins the names that share an index, and the loop finds no such tool, a KeyError."
  - id: index/two-calls-one-index/whole
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "The accumulator joins the names that share an index, and the loop finds no such tool, a KeyError."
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
