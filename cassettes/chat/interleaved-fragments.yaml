loopcheck: 1
id: chat/interleaved-fragments
title: Three interleaved calls that finish in reverse order
tier: spec
fault: interleaved
since: 1
why: >-
  Only the index says where a fragment belongs, and a new header does not mean that the call
  before it is over.
source: https://github.com/QwenLM/Qwen-Agent/pull/943
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":'}}]}
      - delta: {tool_calls: [{index: 1, id: call_b, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 1, function: {arguments: '{"city":'}}]}
      - delta: {tool_calls: [{index: 2, id: call_c, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 2, function: {arguments: '{"city":'}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '"Os'}}]}
      - delta: {tool_calls: [{index: 2, function: {arguments: '"Pune"}'}}]}
      - delta: {tool_calls: [{index: 1, function: {arguments: '"Lima"}'}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: 'lo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
        - {name: get_weather, arguments: {city: Pune}}
  - say: All done.
