loopcheck: 1
id: chat/index-not-zero-based/gap
title: Text between two calls leaves a gap in their indices
tier: field
fault: index-irregular
since: 1
why: >-
  Shifting every index by the first one is not enough: a block between the calls takes a number
  too.
source: https://github.com/router-for-me/CLIProxyAPI/issues/5229
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":"Oslo"}'}}]}
      - delta: {content: And Lima.}
      - delta: {tool_calls: [{index: 2, id: call_b, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 2, function: {arguments: '{"city":"Lima"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      say: And Lima.
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
