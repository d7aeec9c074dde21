loopcheck: 1
id: chat/arguments-empty-or-null/null
title: A call without parameters has null for arguments
tier: field
fault: arguments-empty
since: 1
why: >-
  Null cannot be appended to text or parsed.
source: https://github.com/ItzCrazyKns/Vane/pull/1176
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_time, arguments: null}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_time}
  - say: All done.
