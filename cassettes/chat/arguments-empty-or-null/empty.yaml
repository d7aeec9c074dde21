loopcheck: 1
id: chat/arguments-empty-or-null/empty
title: A call without parameters has an empty string for arguments
tier: field
fault: arguments-empty
since: 1
why: >-
  An empty string is not JSON. After a clean finish it means no arguments, and must be replayed as
  {}.
source: https://github.com/vllm-project/vllm/issues/11392
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_time, arguments: ""}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_time}
  - say: All done.
