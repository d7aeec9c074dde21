loopcheck: 1
id: chat/truncation-labelled-tool-calls/valid-at-the-limit
title: A whole call that uses exactly a round number of tokens
tier: spec
since: 1
why: >-
  Guessing at truncation from the usage refuses a call that is complete.
source: synthetic
dialects: [openai-chat]
tools:
  - {name: write_file, takes: {path: string, content: "string?"}}
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: write_file, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"path":"plan.txt","content":"Ship on Friday, unless the tests fail."}'}}]}
      - finish: tool_calls
      - data: {id: chatcmpl-loopcheck0, object: chat.completion.chunk, created: 1700000000, model: loopcheck, choices: [], usage: {prompt_tokens: 20, completion_tokens: 4096, total_tokens: 4116}}
      - "[DONE]"
    means:
      calls:
        - {name: write_file, arguments: {path: plan.txt, content: "Ship on Friday, unless the tests fail."}}
  - say: All done.
