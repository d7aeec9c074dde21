loopcheck: 1
id: chat/whole-call-in-one-chunk/then-deltas
title: A whole call, then one in deltas
tier: spec
fault: shared-chunk
since: 1
why: >-
  One API serves both shapes, so a loop cannot pick a mode from the first chunk.
source: https://github.com/Wei-Shaw/sub2api/pull/3481
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}}]}
      - delta: {tool_calls: [{index: 1, id: call_b, type: function, function: {name: get_weather, arguments: '{"city":'}}]}
      - delta: {tool_calls: [{index: 1, function: {arguments: '"Lima"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
