loopcheck: 1
id: chat/reasoning-details-fragments/signed-text-must-be-whole
title: OpenRouter wants Claude's signed detail back in one piece
tier: field
fault: reasoning
since: 2
why: >-
  Collecting the fragments in a list sends the signature back in an entry with no text, and it
  fails verification.
source: https://github.com/agno-agi/agno/pull/5802
dialects: [openai-chat]
profile: openrouter
turns:
  - events:
      - delta: {role: assistant}
      - delta: {reasoning_details: [{type: reasoning.text, index: 0, format: anthropic-claude-v1, text: "I need "}]}
      - delta: {reasoning_details: [{type: reasoning.text, index: 0, format: anthropic-claude-v1, text: the weather.}]}
      - delta: {reasoning_details: [{type: reasoning.text, index: 0, format: anthropic-claude-v1, signature: c2lnbmVkOiB3ZWF0aGVy}]}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
