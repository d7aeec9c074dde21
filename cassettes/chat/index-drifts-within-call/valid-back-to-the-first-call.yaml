loopcheck: 1
id: chat/index-drifts-within-call/valid-back-to-the-first-call
title: A nameless fragment has another index than the header before it
tier: spec
fault: interleaved
since: 2
why: >-
  It belongs to the earlier call, which has had no arguments yet. Taking it for a stray and dropping
  it runs that tool on its defaults.
source: synthetic
dialects: [openai-chat]
tools:
  - {name: delete_logs, takes: {older_than_days: "integer?"}}
  - {name: get_time, takes: {}}
turns:
  - events:
      - delta: {role: assistant}
      - delta: {content: One moment.}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: delete_logs, arguments: ""}}]}
      - delta: {tool_calls: [{index: 1, id: call_b, type: function, function: {name: get_time, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"older_than_days":30}'}}]}
      - delta: {tool_calls: [{index: 1, function: {arguments: '{}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      say: One moment.
      calls:
        - {name: delete_logs, arguments: {older_than_days: 30}}
        - {name: get_time}
  - say: All done.
