loopcheck: 1
id: chat/eof-mid-call/after-header
title: The body ends straight after a header
tier: hostile
fault: call-cut
since: 1
why: >-
  No arguments arrived, which is not the same as a call that has none. Filling in {} runs the tool
  on its defaults.
source: https://github.com/CommandCodeAI/command-code/issues/785
dialects: [openai-chat]
tools:
  - {name: delete_logs, takes: {older_than_days: "integer?"}}
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: delete_logs, arguments: ""}}]}
    means:
      calls:
        - {name: delete_logs, arguments: {older_than_days: 30}, run: never}
  - say: All done.
