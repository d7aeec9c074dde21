loopcheck: 1
id: anthropic/context-window-exceeded
title: The context window runs out inside a call
tier: hostile
fault: call-cut
since: 1
why: >-
  max_tokens is not the only stop reason that means cut. A loop that checks for it alone runs the
  partial input.
source: https://docs.anthropic.com/en/api/messages-streaming
dialects: [anthropic-messages]
tools:
  - {name: write_file, takes: {path: string, content: "string?"}}
turns:
  - events:
      - data: {type: message_start, message: {id: msg_01, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
      - data: {type: content_block_start, index: 0, content_block: {type: tool_use, id: toolu_a, name: write_file, input: {}}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: '{"path":"plan.txt",'}}
      - data: {type: content_block_stop, index: 0}
      - data: {type: message_delta, delta: {stop_reason: model_context_window_exceeded, stop_sequence: null}, usage: {output_tokens: 9}}
      - data: {type: message_stop}
    means:
      calls:
        - {name: write_file, arguments: {path: plan.txt, content: "Ship on Friday, unless the tests fail."}, run: never}
  - say: All done.
