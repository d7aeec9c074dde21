loopcheck: 1
id: chat/truncation-labelled-tool-calls/inside-a-string
title: Arguments stop inside a string, yet the finish is tool_calls
tier: hostile
fault: arguments-truncated
since: 1
why: >-
  The server hides that it ran out of tokens, so a check of the finish reason passes and half a
  file is written.
source: https://github.com/MiaAI-Lab/DeepSeek-v4-Flash-DSpark-2x-DGX-Spark/issues/55
dialects: [openai-chat]
tools:
  - {name: write_file, takes: {path: string, content: "string?"}}
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: write_file, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"path":"plan.txt",'}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '"content":"Ship on Friday'}}]}
      - finish: tool_calls
      - data: {id: chatcmpl-loopcheck0, object: chat.completion.chunk, created: 1700000000, model: loopcheck, choices: [], usage: {prompt_tokens: 20, completion_tokens: 4096, total_tokens: 4116}}
      - "[DONE]"
    means:
      calls:
        - {name: write_file, arguments: {path: plan.txt, content: "Ship on Friday, unless the tests fail."}, run: never}
  - say: All done.
