loopcheck: 1
id: chat/finish-early-or-repeated/after-every-chunk
title: A finish reason between a header and its arguments
tier: field
fault: finish-early
since: 1
why: >-
  A relay closes every chunk that it forwards. Dispatching at the first finish runs the tool on
  its defaults.
source: https://github.com/1jehuang/jcode/issues/1326
dialects: [openai-chat]
tools:
  - {name: delete_logs, takes: {older_than_days: "integer?"}}
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: delete_logs, arguments: ""}}]}
      - finish: stop
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"older_than_days"'}}]}
      - finish: stop
      - delta: {tool_calls: [{index: 0, function: {arguments: ":30}"}}]}
      - finish: stop
      - "[DONE]"
    means:
      calls:
        - {name: delete_logs, arguments: {older_than_days: 30}}
  - say: All done.
