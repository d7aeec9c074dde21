loopcheck: 1
id: index/only-on-first-fragment
title: Only a call's first fragment has an index
tier: field
fault: index-missing
since: 1
why: >-
  Proxies strip the index from later fragments. Loops then crash on the missing key, or file the
  arguments under a second, nameless call.
source: https://github.com/diegosouzapw/OmniRoute/pull/6905
dialects: [openai-chat]
turns:
  - events:
      - delta:
          role: assistant
          tool_calls:
            - {index: 0, id: callWthr1, type: function, function: {name: get_weather, arguments: ""}}
      - delta: {tool_calls: [{function: {arguments: '{"city": '}}]}
      - delta: {tool_calls: [{function: {arguments: '"Paris"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls: [{id: callWthr1, name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
