loopcheck: 1
id: chat/index-drifts-within-call/no-arguments
title: The empty arguments of a call arrive at another index
tier: hostile
fault: index-drift
since: 1
why: >-
  One call reads as two, and the second has no name. Dispatching or replaying the nameless one
  breaks the conversation.
source: https://github.com/BerriAI/litellm/issues/12973
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {content: One moment.}
      - delta: {tool_calls: [{index: 1, id: call_a, type: function, function: {name: get_time, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: "{}"}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      say: One moment.
      calls:
        - {name: get_time}
  - say: All done.
