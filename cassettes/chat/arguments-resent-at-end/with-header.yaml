loopcheck: 1
id: chat/arguments-resent-at-end/with-header
title: The copy at the end repeats the id and name too
tier: field
fault: [arguments-resent, header-repeated]
since: 1
why: >-
  It looks like a whole new call at a used index. Running both pays twice.
source: https://github.com/elizaOS/eliza/pull/16973
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: pay, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"amount":'}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: " 25}"}}]}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: pay, arguments: '{"amount":25}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: pay, arguments: {amount: 25}}
  - say: All done.
