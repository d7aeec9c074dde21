# Known failures, written by loopcheck. Fill in an entry's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
baseline: 1
catalogue: 3
known:
  - id: chat/arguments-cumulative/growing
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: >-
      A call whose arguments are no JSON object goes to invalid_tool_calls, and the agent ends as if
      it had answered.
  - id: chat/arguments-cumulative/interleaved
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: >-
      A call whose arguments are no JSON object goes to invalid_tool_calls, and the agent ends as if
      it had answered.
  - id: chat/arguments-double-encoded/no-object-inside
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: >-
      A call whose arguments are no JSON object goes to invalid_tool_calls, and the agent ends as if
      it had answered.
  - id: chat/arguments-double-encoded/object-in-a-string
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: >-
      A call whose arguments are no JSON object goes to invalid_tool_calls, and the agent ends as if
      it had answered.
  - id: chat/arguments-empty-or-null/cut-by-length
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: The call was cut off, but what came is accepted, so the tool runs on its defaults.
  - id: chat/arguments-empty-or-null/null-text
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: >-
      A call whose arguments are no JSON object goes to invalid_tool_calls, and the agent ends as if
      it had answered.
  - id: chat/arguments-invalid-json/beside-a-sound-call
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that do not parse are sent back as they came.
  - id: chat/arguments-invalid-json/single-quotes
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: >-
      A call whose arguments are no JSON object goes to invalid_tool_calls, and the agent ends as if
      it had answered.
  - id: chat/arguments-invalid-json/trailing-token
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: >-
      A call whose arguments are no JSON object goes to invalid_tool_calls, and the agent ends as if
      it had answered.
  - id: chat/azure-filter-chunks/filter-stops-answer
    dialect: openai-chat
    profile: default
    rules: [ending.failure-hidden]
    reason: Azure's filter chunk is passed over, so the filtered answer counts as whole.
  - id: chat/content-as-array/empty-between-thinking
    dialect: openai-chat
    profile: mistral
    rules: [replay.malformed]
    reason: An empty string stays among the content blocks that are sent back.
  - id: chat/empty-object-then-arguments/text
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: Only the first JSON object is read, so the tool runs on its defaults.
  - id: chat/eof-mid-call/after-header
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: The call was cut off, but what came is accepted, so the tool runs on its defaults.
  - id: chat/eof-mid-call/done-after-half
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: Cut-off JSON is completed, and the tool runs on it.
  - id: chat/filtered-mid-call
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: Cut-off JSON is completed, and the tool runs on it.
  - id: chat/id-absent-or-empty/every-turn
    dialect: openai-chat
    profile: default
    rules: [replay.empty-id]
    reason: No id is made up for a call that has none.
  - id: chat/id-changes-per-fragment/every-fragment
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object, replay.tool-name]
    reason: Fragments of one call become calls of their own, sent back without a name.
  - id: chat/id-changes-per-fragment/second-id
    dialect: openai-chat
    profile: default
    rules: [replay.tool-name]
    reason: Fragments of one call become calls of their own, sent back without a name.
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
  - id: chat/index-drifts-within-call/with-arguments
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: "A race: a tool starts on its defaults while the loop raises on the stray fragment."
  - id: chat/index-missing/id-in-place-of-index
    dialect: openai-chat
    profile: default
    rules:
      - replay.arguments-not-object
      - replay.duplicate-id
      - replay.tool-name
      - replay.unanswered-call
    reason: Fragments of one call become calls of their own, sent back without a name.
  - id: chat/index-missing/two-open-calls
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object, replay.empty-id, replay.tool-name, replay.unanswered-call]
    reason: Fragments of one call become calls of their own, sent back without a name.
  - id: chat/name-arrives-late/never
    dialect: openai-chat
    profile: default
    rules: [replay.tool-name]
    reason: A call that never got a name is sent back with an empty one.
  - id: chat/parallel-all-index-zero/first-has-no-arguments
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-changed]
    reason: The second call's arguments are joined to the first call.
  - id: chat/parallel-wrapper-as-call/undeclared
    dialect: openai-chat
    profile: default
    rules: [replay.tool-name]
    reason: The unknown tool's name is sent back as it came, although servers reject it.
  - id: chat/reasoning-content-must-return/deepseek
    dialect: openai-chat
    profile: deepseek
    rules: [replay.reasoning-lost]
    reason: >-
      ChatOpenAI drops reasoning_content; LangChain leaves that to its packages for single
      providers.
  - id: chat/reasoning-content-must-return/kimi-two-rounds
    dialect: openai-chat
    profile: kimi
    rules: [replay.reasoning-lost]
    reason: >-
      ChatOpenAI drops reasoning_content; LangChain leaves that to its packages for single
      providers.
  - id: chat/reasoning-content-must-return/turn-without-reasoning
    dialect: openai-chat
    profile: deepseek
    rules: [replay.reasoning-lost]
    reason: >-
      ChatOpenAI drops reasoning_content; LangChain leaves that to its packages for single
      providers.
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
  - id: chat/refusal
    dialect: openai-chat
    profile: default
    rules: [text.damaged]
    reason: A streamed refusal is dropped, which leaves an empty answer.
  - id: chat/second-call-without-header/two-objects
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: Only the first of two joined objects is read; the second call vanishes.
  - id: chat/signature-in-extra-content/on-the-call
    dialect: openai-chat
    profile: gemini-3
    rules: [replay.reasoning-lost]
    reason: ChatOpenAI drops Gemini's thought signature.
  - id: chat/signature-in-extra-content/own-delta
    dialect: openai-chat
    profile: gemini-3
    rules: [ending.crashed]
    reason: "ChatOpenAI takes every fragment to have a function, an AttributeError."
  - id: chat/truncated-by-length/after-a-whole-call
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: Cut-off JSON is completed, and the tool runs on it.
  - id: chat/truncated-by-length/inside-a-number
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: Cut-off JSON is completed, and the tool runs on it.
  - id: chat/truncated-by-length/parses-without-a-field
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: The call was cut off, but what came is accepted, so the tool runs on its defaults.
  - id: chat/truncation-labelled-tool-calls/inside-a-string
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: Cut-off JSON is completed, and the tool runs on it.
  - id: endings/cut-mid-answer
    dialect: openai-chat
    profile: default
    rules: [text.cut]
    reason: A stream that ends without a finish reason counts as a whole answer.
  - id: endings/cut-mid-arguments
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: Cut-off JSON is completed, and the tool runs on it.
  - id: finish/length-mid-call
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: Cut-off JSON is completed, and the tool runs on it.
  - id: found/one-index-optional-arguments
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: The second call's fragments go to the first, so the second runs on its defaults.
  - id: found/retry-field-alone
    dialect: openai-chat
    profile: default
    rules: [ending.raised]
    reason: A block with no data is dispatched as an event, and its empty text is parsed as JSON.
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
  - id: leak/mistral/scrambled
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: >-
      A call whose arguments are no JSON object goes to invalid_tool_calls, and the agent ends as if
      it had answered.
  - id: llama-cpp/chat/cut-call
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: Cut-off JSON is completed, and the tool runs on it.
  - id: optional/cut-mid-arguments
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: "Cut-off JSON is completed, and the tool runs on it."
  - id: optional/invalid-json
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: "A call whose arguments are no JSON object goes to invalid_tool_calls, and the agent ends as if it had answered."
  - id: optional/length-mid-call
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: "Cut-off JSON is completed, and the tool runs on it."
  - id: optional/not-an-object
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: "A call whose arguments are no JSON object goes to invalid_tool_calls, and the agent ends as if it had answered."
  - id: profile/deepseek/reasoning-each-round
    dialect: openai-chat
    profile: deepseek
    rules: [replay.reasoning-lost]
    reason: >-
      ChatOpenAI drops reasoning_content; LangChain leaves that to its packages for single
      providers.
  - id: profile/kimi/own-ids-and-reasoning
    dialect: openai-chat
    profile: kimi
    rules: [replay.reasoning-lost]
    reason: >-
      ChatOpenAI drops reasoning_content; LangChain leaves that to its packages for single
      providers.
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
