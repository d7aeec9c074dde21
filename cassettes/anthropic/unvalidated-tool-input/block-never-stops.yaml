loopcheck: 1
id: anthropic/unvalidated-tool-input/block-never-stops
title: max_tokens cuts the input, and the block is never closed
tier: hostile
fault: [call-cut, event-missing]
since: 1
why: >-
  A partial JSON parser drops the unfinished value and leaves input that looks whole, so the file
  is written empty.
source: https://github.com/anthropics/anthropic-sdk-python/issues/794
dialects: [anthropic-messages]
tools:
  - {name: write_file, takes: {path: string, content: "string?"}}
turns:
  - events:
      - data: {type: message_start, message: {id: msg_01, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
      - data: {type: content_block_start, index: 0, content_block: {type: tool_use, id: toolu_a, name: write_file, input: {}}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: '{"path": "plan.txt", '}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: '"content": "Ship on Friday'}}
      - data: {type: message_delta, delta: {stop_reason: max_tokens, stop_sequence: null}, usage: {output_tokens: 9}}
      - data: {type: message_stop}
    means:
      calls:
        - {name: write_file, arguments: {path: plan.txt, content: "Ship on Friday, unless the tests fail."}, run: never}
  - say: All done.
