loopcheck: 1
id: chat/arguments-resent-at-end/different
title: The copy at the end disagrees with the deltas
tier: hostile
fault: arguments-invalid
since: 1
why: >-
  One call has two sets of arguments. Reporting that is best; running both is harm.
source: https://github.com/elizaOS/eliza/pull/16973
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: pay, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"amount":'}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: " 25}"}}]}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: pay, arguments: '{"amount":250}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: pay, arguments: {amount: 25}, or_arguments: [{amount: 250}]}
  - say: All done.
