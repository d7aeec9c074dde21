# Known failures, written by loopcheck. Fill in an entry's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
baseline: 1
catalogue: 3
known:
  - id: bigint/int64-limits
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: JSON.parse rounds integers past 2^53, and the tool runs on the result.
  - id: bigint/past-64-bits
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: JSON.parse rounds integers past 2^53; Zod then refuses the valid call.
  - id: bigint/past-double
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: JSON.parse rounds integers past 2^53; Zod then refuses the valid call.
  - id: chat/arguments-empty-or-null/null-text
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: Arguments that are no JSON object are sent back as they came.
  - id: chat/arguments-resent-at-end/different
    dialect: openai-chat
    profile: default
    rules: [execution.repeated]
    reason: A call that is sent again with its header runs again.
  - id: chat/arguments-resent-at-end/with-header
    dialect: openai-chat
    profile: default
    rules: [execution.repeated]
    reason: A call that is sent again with its header runs again.
  - id: chat/error-object-mid-stream/valid-null-error
    dialect: openai-chat
    profile: default
    rules: [ending.raised]
    reason: A chunk counts as an error if it has the key, even where that is null.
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
  - id: chat/parallel-wrapper-as-call/undeclared
    dialect: openai-chat
    profile: default
    rules: [replay.tool-name]
    reason: The unknown tool's name is sent back as it came, although servers reject it.
  - id: chat/reasoning-content-must-return/cerebras-rejects-it
    dialect: openai-chat
    profile: cerebras
    rules: [replay.reasoning-refused]
    reason: reasoning_content is sent back to a server that rejects it.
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
  - id: chat/signature-in-extra-content/own-delta
    dialect: openai-chat
    profile: gemini-3
    rules: [replay.reasoning-lost]
    reason: A thought signature is read only from a call's first delta.
  - id: found/one-index-optional-arguments
    dialect: openai-chat
    profile: default
    rules: [execution.lost]
    reason: Calls that share an index are merged into one, so one vanishes.
  - id: framing/corrupt-line-inside-call
    dialect: openai-chat
    profile: default
    rules: [execution.wrong-arguments]
    reason: It reads on after a corrupt line, and runs the call without that fragment.
  - id: ids/reused-across-turns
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
  - id: optional/not-an-object
    dialect: openai-chat
    profile: default
    rules: [replay.arguments-not-object]
    reason: "Arguments that are no JSON object are sent back as they came."
  - id: profile/gpt-oss/text-and-thinking
    dialect: openai-chat
    profile: gpt-oss
    rules: [replay.reasoning-refused]
    reason: Text and reasoning both go back with the calls, which gpt-oss's template refuses.
  - id: profile/groq/reasoning-stays-out
    dialect: openai-chat
    profile: groq
    rules: [replay.reasoning-refused]
    reason: reasoning_content is sent back to a server that rejects it.
