loopcheck: 1
id: chat/empty-object-then-arguments/text
title: The header has {} and the real arguments follow
tier: field
fault: arguments-placeholder
since: 1
why: >-
  A loop that runs a call as soon as it parses runs this one on its defaults, and one that joins
  everything cannot parse it.
source: https://github.com/openai/openai-agents-js/pull/712
dialects: [openai-chat]
tools:
  - {name: delete_logs, takes: {older_than_days: "integer?"}}
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: delete_logs, arguments: "{}"}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"older_than_days"'}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: ":30}"}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: delete_logs, arguments: {older_than_days: 30}}
  - say: All done.
