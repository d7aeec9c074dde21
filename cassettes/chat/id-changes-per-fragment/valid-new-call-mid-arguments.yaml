loopcheck: 1
id: chat/id-changes-per-fragment/valid-new-call-mid-arguments
title: A new id opens a second call while the first is unfinished
tier: spec
fault: interleaved
since: 1
why: >-
  A loop that takes any new id for a continuation until the open arguments parse merges two real
  calls.
source: synthetic
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":'}}]}
      - delta: {tool_calls: [{index: 1, id: call_b, type: function, function: {name: get_weather, arguments: '{"city":"Lima"}'}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
