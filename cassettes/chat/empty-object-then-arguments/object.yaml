loopcheck: 1
id: chat/empty-object-then-arguments/object
title: The header has an empty object, not text, as a placeholder
tier: field
fault: [arguments-placeholder, arguments-not-text]
since: 1
why: >-
  A bridge copies Anthropic's opening input across. Text cannot be appended to it, and it is not
  the arguments.
source: https://github.com/unslothai/unsloth/pull/10275
dialects: [openai-chat]
tools:
  - {name: delete_logs, takes: {older_than_days: "integer?"}}
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: delete_logs, arguments: {}}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"older_than_days"'}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: ":30}"}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: delete_logs, arguments: {older_than_days: 30}}
  - say: All done.
