loopcheck: 1
id: chat/parallel-all-index-zero/first-has-no-arguments
title: A call with no arguments, then another at the same index
tier: field
fault: [index-reused, arguments-empty]
since: 1
why: >-
  The joined arguments parse, so nothing looks wrong: one of the two calls just disappears, or
  runs with the arguments of the other.
source: https://github.com/LibreChat-AI/agents/pull/260
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_time, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, id: call_b, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":'}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_time}
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
