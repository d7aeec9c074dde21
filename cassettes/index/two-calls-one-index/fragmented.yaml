loopcheck: 1
id: index/two-calls-one-index/fragmented
title: Two fragmented calls share index 0
tier: field
fault: index-reused
since: 1
why: >-
  After a second call opens at a used index, fragments with no id belong to the newer call. Sent to
  the older one, they spoil both.
source: https://github.com/LibreChat-AI/agents/pull/260
dialects: [openai-chat]
turns:
  - events:
      - delta:
          role: assistant
          tool_calls:
            - {index: 0, id: callWthr1, type: function, function: {name: get_weather, arguments: ""}}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city": '}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '"Paris"}'}}]}
      - delta:
          tool_calls:
            - {index: 0, id: callTime1, type: function, function: {name: get_time, arguments: ""}}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"zone": '}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '"CET"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {id: callWthr1, name: get_weather, arguments: {city: Paris}}
        - {id: callTime1, name: get_time, arguments: {zone: CET}}
  - say: It is a sunny noon in Paris.
