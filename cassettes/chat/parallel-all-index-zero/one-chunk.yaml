loopcheck: 1
id: chat/parallel-all-index-zero/one-chunk
title: Two calls at index 0 in a single chunk
tier: field
fault: index-reused
since: 1
why: >-
  A bridge that translates a whole reply at once puts every call in one list and never counts the
  index up.
source: https://github.com/su-kaka/gcli2api/pull/406
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}}, {index: 0, id: call_b, type: function, function: {name: search, arguments: '{"query":"tide tables"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: search, arguments: {query: tide tables}}
  - say: All done.
