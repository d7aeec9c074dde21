loopcheck: 1
id: chat/reasoning-details-fragments/encrypted
title: An encrypted reasoning detail belongs to the call
tier: field
fault: reasoning
since: 1
why: >-
  OpenRouter carries Gemini's signature in an entry with no text. A loop that keeps only readable
  reasoning gets a 400.
source: https://github.com/musistudio/claude-code-router/issues/1081
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {reasoning_details: [{type: reasoning.encrypted, index: 0, format: google-gemini-v1, id: call_a, data: c2lnbmVkOiB3ZWF0aGVy}]}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
