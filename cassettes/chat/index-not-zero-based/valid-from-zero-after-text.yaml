loopcheck: 1
id: chat/index-not-zero-based/valid-from-zero-after-text
title: Calls are numbered from 0 after some text
tier: spec
since: 2
why: >-
  Subtracting one for the text block, and stopping at zero, puts both calls in one place.
source: synthetic
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {content: Checking both.}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":"Oslo"}'}}]}
      - delta: {tool_calls: [{index: 1, id: call_b, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 1, function: {arguments: '{"city":"Lima"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      say: Checking both.
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
