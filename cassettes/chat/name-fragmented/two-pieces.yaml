loopcheck: 1
id: chat/name-fragmented/two-pieces
title: The name arrives in two pieces
tier: field
fault: name-late
since: 1
why: >-
  A loop that overwrites the name keeps only the last piece, and one that keeps the first has only
  that.
source: https://github.com/continuedev/continue/pull/5849
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: look, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {name: up_order}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"order":"A17"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: lookup_order, arguments: {order: A17}}
  - say: All done.
