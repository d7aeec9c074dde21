loopcheck: 1
id: chat/index-missing/valid-entries-out-of-order
title: A chunk lists index 1 before index 0
tier: spec
fault: shared-chunk
since: 1
why: >-
  A loop that makes up for missing indices by using an entry's place in the list swaps these
  arguments.
source: synthetic
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":'}}]}
      - delta: {tool_calls: [{index: 1, id: call_b, type: function, function: {name: get_weather, arguments: '{"city":'}}]}
      - delta: {tool_calls: [{index: 1, function: {arguments: '"Lima"}'}}, {index: 0, function: {arguments: '"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
