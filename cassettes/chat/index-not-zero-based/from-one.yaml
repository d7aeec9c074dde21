loopcheck: 1
id: chat/index-not-zero-based/from-one
title: Calls are numbered from 1 after some text
tier: field
fault: index-irregular
since: 1
why: >-
  Gateways to Claude pass the content block number through. Used as a list position, it points
  past the end or leaves an empty call at 0.
source: https://github.com/agentgateway/agentgateway/issues/2965
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {content: Checking both.}
      - delta: {tool_calls: [{index: 1, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 1, function: {arguments: '{"city":"Oslo"}'}}]}
      - delta: {tool_calls: [{index: 2, id: call_b, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 2, function: {arguments: '{"city":"Lima"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      say: Checking both.
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
