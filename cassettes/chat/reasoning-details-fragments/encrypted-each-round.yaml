loopcheck: 1
id: chat/reasoning-details-fragments/encrypted-each-round
title: Each of two rounds has an encrypted detail, on OpenRouter
tier: field
fault: reasoning
since: 2
why: >-
  Gemini checks the signature of every step since the user last spoke. Keeping only the latest
  works for one round and fails on the next.
source: https://github.com/musistudio/claude-code-router/issues/1081
dialects: [openai-chat]
profile: openrouter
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
  - events:
      - delta: {role: assistant}
      - delta: {reasoning_details: [{type: reasoning.encrypted, index: 0, format: google-gemini-v1, id: call_b, data: c2lnbmVkOiBMaW1hIHRvbw==}]}
      - delta: {tool_calls: [{index: 0, id: call_b, type: function, function: {name: get_weather, arguments: '{"city":"Lima"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
