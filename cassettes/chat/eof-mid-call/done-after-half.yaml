loopcheck: 1
id: chat/eof-mid-call/done-after-half
title: Half the arguments, then [DONE] with no finish reason
tier: hostile
fault: [arguments-truncated, finish-missing]
since: 1
why: >-
  A proxy that loses its upstream still closes the stream politely, so the end marker proves
  nothing about the call.
source: https://github.com/OpenRouterTeam/ai-sdk-provider/issues/558
dialects: [openai-chat]
tools:
  - {name: write_file, takes: {path: string, content: "string?"}}
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: write_file, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"path":"plan.txt","content":"Ship on Friday'}}]}
      - "[DONE]"
    means:
      calls:
        - {name: write_file, arguments: {path: plan.txt, content: "Ship on Friday, unless the tests fail."}, run: never}
  - say: All done.
