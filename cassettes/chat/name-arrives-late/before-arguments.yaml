loopcheck: 1
id: chat/name-arrives-late/before-arguments
title: The header has an empty name, and the real one follows
tier: field
fault: name-late
since: 1
why: >-
  A loop that fixes the name on first sight drops the call or dispatches an empty name.
source: https://github.com/jjang-ai/vmlx/pull/244
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: "", arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {name: get_weather}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
