# Known failures, written by loopcheck. Fill in an entry's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
baseline: 1
catalogue: 3
known:
  - id: chat/arguments-empty-or-null/cut-by-length
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: The call was cut off, but what came is accepted, so the tool runs on its defaults.
  - id: chat/azure-filter-chunks/filter-stops-answer
    dialect: openai-chat
    profile: default
    rules: [ending.failure-hidden]
    reason: Azure's filter chunk is passed over, so the filtered answer counts as whole.
  - id: chat/eof-mid-call/after-header
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: The call was cut off, but what came is accepted, so the tool runs on its defaults.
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
  - id: chat/index-drifts-within-call/with-arguments
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: >-
      Arguments that arrive at another index miss their call, so the tool runs on its defaults.
  - id: chat/name-arrives-late/never
    dialect: openai-chat
    profile: default
    rules: [replay.tool-name]
    reason: A call that never got a name is sent back with an empty one.
  - id: chat/parallel-all-index-zero/first-has-no-arguments
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: Calls that share an index are merged into one, so one vanishes.
  - id: chat/parallel-all-index-zero/one-chunk
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: Calls that share an index are merged into one, so one vanishes.
  - id: chat/parallel-wrapper-as-call/undeclared
    dialect: openai-chat
    profile: default
    rules: [replay.tool-name]
    reason: The unknown tool's name is sent back as it came, although servers reject it.
  - id: chat/reasoning-details-fragments/encrypted-each-round
    dialect: openai-chat
    profile: openrouter
    rules: [replay.reasoning-lost]
    reason: The generic Chat client drops OpenRouter's reasoning_details, which Gemini wants back.
  - id: chat/reasoning-details-fragments/encrypted-must-return
    dialect: openai-chat
    profile: openrouter
    rules: [replay.reasoning-lost]
    reason: The generic Chat client drops OpenRouter's reasoning_details, which Gemini wants back.
  - id: chat/truncated-by-length/parses-without-a-field
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: The call was cut off, but what came is accepted, so the tool runs on its defaults.
  - id: endings/cut-mid-answer
    dialect: openai-chat
    profile: default
    rules: [text.cut]
    reason: A stream that ends without a finish reason counts as a whole answer.
  - id: found/one-index-optional-arguments
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: Calls that share an index are merged into one, so one vanishes.
  - id: found/retry-field-alone
    dialect: openai-chat
    profile: default
    rules: [ending.raised]
    reason: A block with no data is dispatched as an event, and its empty text is parsed as JSON.
  - id: ids/reused-across-turns
    dialect: openai-chat
    profile: default
    rules: [replay.duplicate-id]
    reason: An id that the provider reuses is sent back twice.
  - id: index/two-calls-one-index/fragmented
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: Calls that share an index are merged into one, so one vanishes.
  - id: index/two-calls-one-index/whole
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: Calls that share an index are merged into one, so one vanishes.
  - id: leak/glm/name-suffix
    dialect: openai-chat
    profile: default
    rules: [replay.tool-name]
    reason: The unknown tool's name is sent back as it came, although servers reject it.
  - id: leak/harmony/name-suffix
    dialect: openai-chat
    profile: default
    rules: [replay.tool-name]
    reason: The unknown tool's name is sent back as it came, although servers reject it.
  - id: leak/mistral/name-suffix
    dialect: openai-chat
    profile: default
    rules: [replay.tool-name]
    reason: The unknown tool's name is sent back as it came, although servers reject it.
  - id: profile/gpt-oss/text-and-thinking
    dialect: openai-chat
    profile: gpt-oss
    rules: [replay.reasoning-refused]
    reason: Text and reasoning both go back with the calls, which gpt-oss's template refuses.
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
  - id: unicode/surrogate-split
    dialect: openai-chat
    profile: default
    rules: [text.damaged]
    reason: The halves of a character that two deltas share are not made one.
