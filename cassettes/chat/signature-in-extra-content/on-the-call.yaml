loopcheck: 1
id: chat/signature-in-extra-content/on-the-call
title: The first of two calls carries a Gemini thought signature
tier: field
fault: reasoning
since: 1
why: >-
  Rebuilding calls from id, name and arguments drops extra_content, and Gemini rejects the next
  request.
source: https://github.com/THU-MAIC/OpenMAIC/issues/1556
dialects: [openai-chat]
profile: gemini-3
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}, extra_content: {google: {thought_signature: c2lnbmVkOiB3ZWF0aGVy}}}]}
      - delta: {tool_calls: [{index: 1, id: call_b, type: function, function: {name: get_weather, arguments: '{"city":"Lima"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
