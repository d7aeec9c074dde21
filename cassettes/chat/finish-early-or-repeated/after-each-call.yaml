loopcheck: 1
id: chat/finish-early-or-repeated/after-each-call
title: A finish reason after each call, then a last stop
tier: field
fault: finish-early
since: 1
why: >-
  Stopping at the first finish loses the second call, and believing the last loses both.
source: https://github.com/RayBytes/ChatMock/pull/114
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - delta: {tool_calls: [{index: 1, id: call_b, type: function, function: {name: get_weather, arguments: '{"city":"Lima"}'}}]}
      - finish: tool_calls
      - finish: stop
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
