loopcheck: 1
id: chat/parallel-all-index-zero/valid-one-chunk
title: Two calls with their own indices in a single chunk
tier: spec
fault: shared-chunk
since: 1
why: >-
  A loop that reads only the first entry of each chunk loses the second call.
source: synthetic
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}}, {index: 1, id: call_b, type: function, function: {name: get_weather, arguments: '{"city":"Lima"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
