loopcheck: 1
id: chat/header-repeated/id-and-name
title: Every fragment repeats the whole header
tier: field
fault: header-repeated
since: 1
why: >-
  An id together with a name usually opens a call. Here they are the ones already stored, and the
  arguments are true deltas.
source: https://github.com/Sliverkiss/workbuddy2api/issues/82
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":'}}]}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
