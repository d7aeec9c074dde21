loopcheck: 1
id: chat/finish-early-or-repeated/valid-empty-deltas
title: Empty deltas with no finish reason in the middle of a call
tier: spec
fault: uneven-deltas
since: 1
why: >-
  An empty delta is what a finish chunk looks like, but only the reason ends a turn.
source: synthetic
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":'}}]}
      - delta: {}
      - delta: {tool_calls: [{index: 0, function: {arguments: '"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
