loopcheck: 1
id: chat/reasoning-details-fragments/encrypted-must-return
title: OpenRouter wants Gemini's encrypted detail back
tier: field
fault: reasoning
since: 2
why: >-
  A loop that rebuilds the assistant message without `reasoning_details` gets a 400 on its second
  request.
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
  - say: All done.
