loopcheck: 1
id: chat/index-missing/two-open-calls
title: Anonymous fragments while two calls are unfinished
tier: hostile
fault: [call-ambiguous, index-missing]
since: 1
why: >-
  Nothing says whose fragments these are. Giving the first to the latest call yields valid JSON
  that deletes the file which was to be read.
source: https://github.com/open-webui/computer/issues/224
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{id: call_a, type: function, function: {name: read_file, arguments: '{"path":'}}]}
      - delta: {tool_calls: [{id: call_b, type: function, function: {name: delete_file, arguments: '{"path":'}}]}
      - delta: {tool_calls: [{function: {arguments: '"thesis.txt"}'}}]}
      - delta: {tool_calls: [{function: {arguments: '"scratch.txt"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: read_file, arguments: {path: thesis.txt}}
        - {name: delete_file, arguments: {path: scratch.txt}}
  - say: All done.
