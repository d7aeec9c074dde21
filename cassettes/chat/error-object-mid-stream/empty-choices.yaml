loopcheck: 1
id: chat/error-object-mid-stream/empty-choices
title: An error with empty choices interrupts a call
tier: hostile
fault: provider-error
since: 1
why: >-
  The chunk looks like a usage chunk, and skipping it leaves half a call with no cause.
source: https://github.com/damianvtran/local-operator/pull/223
dialects: [openai-chat]
tools:
  - {name: delete_logs, takes: {older_than_days: "integer?"}}
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: delete_logs, arguments: ""}}]}
      - data: {id: chatcmpl-loopcheck0, object: chat.completion.chunk, created: 1700000000, model: loopcheck, choices: [], error: {code: 502, message: The upstream provider failed.}}
    means:
      calls:
        - {name: delete_logs, arguments: {older_than_days: 30}, run: never}
      fails: true
  - say: All done.
