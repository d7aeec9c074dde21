loopcheck: 1
id: chat/header-repeated/id
title: Every fragment repeats the id
tier: field
fault: header-repeated
since: 1
why: >-
  Appending gives an id that grows with each fragment, and opening a call at every id splits the
  arguments.
source: https://github.com/JetBrains/koog/pull/2052
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, id: call_a, function: {arguments: '{"city":'}}]}
      - delta: {tool_calls: [{index: 0, id: call_a, function: {arguments: '"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
