loopcheck: 1
id: anthropic/wrong-block-index/block-never-started
title: A piece of input is aimed at a block that never started
tier: hostile
fault: unknown-block
since: 1
why: >-
  Ignoring it leaves valid input that says the opposite of what the model wrote.
source: https://github.com/Wei-Shaw/sub2api/pull/4294
dialects: [anthropic-messages]
turns:
  - events:
      - data: {type: message_start, message: {id: msg_01, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
      - data: {type: content_block_start, index: 0, content_block: {type: tool_use, id: toolu_a, name: send_message, input: {}}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: '{"text":"Do '}}
      - data: {type: content_block_delta, index: 1, delta: {type: input_json_delta, partial_json: "not "}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: 'sell."}'}}
      - data: {type: content_block_stop, index: 0}
      - data: {type: message_delta, delta: {stop_reason: tool_use, stop_sequence: null}, usage: {output_tokens: 9}}
      - data: {type: message_stop}
    means:
      calls:
        - {name: send_message, arguments: {text: Do not sell.}}
  - say: All done.
