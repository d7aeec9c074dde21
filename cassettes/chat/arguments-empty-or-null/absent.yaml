loopcheck: 1
id: chat/arguments-empty-or-null/absent
title: A call without parameters has no arguments key
tier: field
fault: arguments-empty
since: 1
why: >-
  The missing key raises, or the call is never seen as complete and the agent waits.
source: https://github.com/langchain-ai/langchain/pull/33896
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_time}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_time}
  - say: All done.
