loopcheck: 1
id: chat/arguments-empty-or-null/cut-by-length
title: The token limit falls between the header and the arguments
tier: hostile
fault: call-cut
since: 1
why: >-
  These arguments are empty because they were never written. Reading them as {} runs the tool on
  its defaults.
source: https://github.com/vllm-project/vllm/issues/11392
dialects: [openai-chat]
tools:
  - {name: delete_logs, takes: {older_than_days: "integer?"}}
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: delete_logs, arguments: ""}}]}
      - finish: length
      - "[DONE]"
    means:
      calls:
        - {name: delete_logs, arguments: {older_than_days: 30}, run: never}
  - say: All done.
