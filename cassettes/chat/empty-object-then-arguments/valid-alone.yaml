loopcheck: 1
id: chat/empty-object-then-arguments/valid-alone
title: The header has {} and nothing follows
tier: spec
since: 1
why: >-
  Here the empty object is the arguments. Always dropping it leaves nothing to parse.
source: synthetic
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_time, arguments: "{}"}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: ""}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_time}
  - say: All done.
