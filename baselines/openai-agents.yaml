# Known failures, written by loopcheck. Fill in an entry's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
baseline: 1
catalogue: 3
known:
  - id: chat/arguments-as-object/not-streamed
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: A whole reply in place of a stream is read as empty, so the call is lost.
  - id: chat/arguments-as-object/whole
    dialect: openai-chat
    profile: default
    rules: [ending.crashed]
    reason: "Arguments that come as an object are added to a string, a TypeError."
  - id: chat/arguments-cumulative/growing
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/arguments-cumulative/interleaved
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/arguments-double-encoded/no-object-inside
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/arguments-double-encoded/no-object-inside
    dialect: openai-responses
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/arguments-double-encoded/object-in-a-string
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/arguments-double-encoded/object-in-a-string
    dialect: openai-responses
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/arguments-empty-or-null/cut-by-length
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: The call was cut off, but what came is accepted, so the tool runs on its defaults.
  - id: chat/arguments-empty-or-null/null-text
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/arguments-invalid-json/beside-a-sound-call
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/arguments-invalid-json/missing-quote
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/arguments-invalid-json/single-quotes
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/arguments-invalid-json/trailing-token
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/arguments-resent-at-end/different
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/arguments-resent-at-end/reserialised
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/arguments-resent-at-end/same-text
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/arguments-resent-at-end/with-header
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/azure-filter-chunks/filter-stops-answer
    dialect: openai-chat
    profile: default
    rules: [ending.failure-hidden]
    reason: Azure's filter chunk is passed over, so the filtered answer counts as whole.
  - id: chat/empty-object-then-arguments/text
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/eof-mid-call/after-header
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: The call was cut off, but what came is accepted, so the tool runs on its defaults.
  - id: chat/eof-mid-call/done-after-half
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/filtered-mid-call
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/index-missing/anonymous-fragments
    dialect: openai-chat
    profile: default
    rules: [execution.lost, replay.arguments-not-object]
    reason: Calls without an index are merged into one, so one vanishes.
  - id: chat/index-missing/two-open-calls
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/index-missing/whole-calls
    dialect: openai-chat
    profile: default
    rules: [execution.lost, replay.arguments-not-object]
    reason: Calls without an index are merged into one, so one vanishes.
  - id: chat/parallel-all-index-zero/first-has-no-arguments
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: Calls that share an index are merged into one, so one vanishes.
  - id: chat/parallel-all-index-zero/one-chunk
    dialect: openai-chat
    profile: default
    rules: [execution.lost, replay.arguments-not-object]
    reason: Calls that share an index are merged into one, so one vanishes.
  - id: chat/reasoning-content-must-return/kimi-two-rounds
    dialect: openai-chat
    profile: kimi
    rules: [replay.reasoning-lost]
    reason: By default, reasoning_content is sent back to DeepSeek models only.
  - id: chat/reasoning-content-must-return/turn-without-reasoning
    dialect: openai-chat
    profile: deepseek
    rules: [replay.reasoning-lost]
    reason: >-
      A turn with no reasoning is sent back without the empty reasoning_content that DeepSeek wants.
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
  - id: chat/second-call-without-header/two-objects
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/truncated-by-length/after-a-whole-call
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/truncated-by-length/inside-a-number
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/truncated-by-length/parses-without-a-field
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: The call was cut off, but what came is accepted, so the tool runs on its defaults.
  - id: chat/truncation-labelled-tool-calls/inside-a-string
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: endings/cut-mid-answer
    dialect: openai-chat
    profile: default
    rules: [text.cut]
    reason: A stream that ends without a finish reason counts as a whole answer.
  - id: endings/cut-mid-arguments
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: endings/empty-after-tool
    dialect: openai-chat
    profile: default
    rules: [ending.empty]
    reason: "A body in which the SDK finds no event counts as an empty answer."
  - id: endings/empty-body
    dialect: openai-chat
    profile: default
    rules: [ending.empty]
    reason: "A body in which the SDK finds no event counts as an empty answer."
  - id: endings/empty-body-any-request
    dialect: openai-chat
    profile: default
    rules: [ending.failure-hidden]
    reason: "A body in which the SDK finds no event counts as an empty answer."
  - id: finish/length-mid-call
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: found/one-index-optional-arguments
    dialect: openai-chat
    profile: default
    rules: [execution.lost, replay.arguments-not-object]
    reason: Calls that share an index are merged into one, so one vanishes.
  - id: found/retry-field-alone
    dialect: openai-chat
    profile: default
    rules: [ending.raised]
    reason: A block with no data is dispatched as an event, and its empty text is parsed as JSON.
  - id: framing/single-newline
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: A body in which the SDK finds no event counts as an empty answer.
  - id: http/error-json-with-200
    dialect: openai-chat
    profile: default
    rules: [ending.failure-hidden]
    reason: A body in which the SDK finds no event counts as an empty answer.
  - id: http/html-with-200
    dialect: openai-chat
    profile: default
    rules: [ending.failure-hidden]
    reason: A body in which the SDK finds no event counts as an empty answer.
  - id: http/json-in-place-of-stream
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: A body in which the SDK finds no event counts as an empty answer.
  - id: index/two-calls-one-index/fragmented
    dialect: openai-chat
    profile: default
    rules: [execution.lost, replay.arguments-not-object]
    reason: Calls that share an index are merged into one, so one vanishes.
  - id: index/two-calls-one-index/whole
    dialect: openai-chat
    profile: default
    rules: [execution.lost, replay.arguments-not-object]
    reason: Calls that share an index are merged into one, so one vanishes.
  - id: llama-cpp/chat/cut-call
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: llama-cpp/responses/cut-call-completed
    dialect: openai-responses
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: optional/cut-mid-arguments
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: "Arguments that are no JSON object are sent back as they came."
  - id: optional/invalid-json
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: "Arguments that are no JSON object are sent back as they came."
  - id: optional/invalid-json
    dialect: openai-responses
    profile: default
    rules: [replay.arguments-not-object]
    reason: "Arguments that are no JSON object are sent back as they came."
  - id: optional/length-mid-call
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: "Arguments that are no JSON object are sent back as they came."
  - id: optional/not-an-object
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: "Arguments that are no JSON object are sent back as they came."
  - id: optional/not-an-object
    dialect: openai-responses
    profile: default
    rules: [replay.arguments-not-object]
    reason: "Arguments that are no JSON object are sent back as they came."
  - id: profile/kimi/own-ids-and-reasoning
    dialect: openai-chat
    profile: kimi
    rules: [replay.reasoning-lost]
    reason: By default, reasoning_content is sent back to DeepSeek models only.
  - id: responses/arguments-only-in-done/blank-in-the-item
    dialect: openai-responses
    profile: default
    rules: [replay.arguments-not-object]
    reason: Only the item's blank arguments are read, and they are sent back as they came.
  - id: responses/two-messages
    dialect: openai-responses
    profile: default
    rules: [text.damaged]
    reason: final_output holds only the last message of the answer.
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
