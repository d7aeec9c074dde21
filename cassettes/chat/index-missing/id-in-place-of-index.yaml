loopcheck: 1
id: chat/index-missing/id-in-place-of-index
title: Later fragments name their call by id alone
tier: field
fault: index-missing
since: 1
why: >-
  Some proxies send the index once and the id from then on. Appending to the latest call mixes up
  two calls that are open together.
source: https://github.com/diegosouzapw/OmniRoute/pull/6905
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 1, id: call_b, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{id: call_a, function: {arguments: '{"city":'}}]}
      - delta: {tool_calls: [{id: call_b, function: {arguments: '{"city":'}}]}
      - delta: {tool_calls: [{id: call_a, function: {arguments: '"Oslo"}'}}]}
      - delta: {tool_calls: [{id: call_b, function: {arguments: '"Lima"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
