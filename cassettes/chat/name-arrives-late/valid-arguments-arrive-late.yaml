loopcheck: 1
id: chat/name-arrives-late/valid-arguments-arrive-late
title: Both names come first, and the arguments long after
tier: spec
fault: interleaved
since: 1
why: >-
  Only a call with no name is still waiting for one. Giving a name to the call that has no
  arguments yet runs the wrong tool.
source: synthetic
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 1, id: call_b, type: function, function: {name: book_hotel, arguments: ""}}]}
      - delta: {tool_calls: [{index: 1, function: {arguments: '{"city":"Lima"}'}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: book_hotel, arguments: {city: Lima}}
  - say: All done.
