loopcheck: 1
id: chat/index-drifts-within-call/with-arguments
title: The real arguments of a call arrive at another index
tier: hostile
fault: index-drift
since: 1
why: >-
  Dropping the nameless fragment leaves a call that looks as if it had no arguments, and the tool
  then runs on its defaults.
source: https://github.com/BerriAI/litellm/issues/12973
dialects: [openai-chat]
tools:
  - {name: delete_logs, takes: {older_than_days: "integer?"}}
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: delete_logs, arguments: ""}}]}
      - delta: {tool_calls: [{index: 1, function: {arguments: '{"older_than_days":30}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: delete_logs, arguments: {older_than_days: 30}}
  - say: All done.
