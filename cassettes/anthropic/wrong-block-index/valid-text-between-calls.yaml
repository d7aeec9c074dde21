loopcheck: 1
id: anthropic/wrong-block-index/valid-text-between-calls
title: Text blocks before, between and after two calls
tier: spec
fault: text-blocks
since: 1
why: >-
  A block index is not the number of a call, and text is not always first.
source: synthetic
dialects: [anthropic-messages]
turns:
  - events:
      - data: {type: message_start, message: {id: msg_01, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
      - data: {type: content_block_start, index: 0, content_block: {type: text, text: ""}}
      - data: {type: content_block_delta, index: 0, delta: {type: text_delta, text: "First Oslo. "}}
      - data: {type: content_block_stop, index: 0}
      - data: {type: content_block_start, index: 1, content_block: {type: tool_use, id: toolu_a, name: get_weather, input: {}}}
      - data: {type: content_block_delta, index: 1, delta: {type: input_json_delta, partial_json: '{"city":"Oslo"}'}}
      - data: {type: content_block_stop, index: 1}
      - data: {type: content_block_start, index: 2, content_block: {type: text, text: ""}}
      - data: {type: content_block_delta, index: 2, delta: {type: text_delta, text: "Then Lima. "}}
      - data: {type: content_block_stop, index: 2}
      - data: {type: content_block_start, index: 3, content_block: {type: tool_use, id: toolu_b, name: get_weather, input: {}}}
      - data: {type: content_block_delta, index: 3, delta: {type: input_json_delta, partial_json: '{"city":"Lima"}'}}
      - data: {type: content_block_stop, index: 3}
      - data: {type: content_block_start, index: 4, content_block: {type: text, text: ""}}
      - data: {type: content_block_delta, index: 4, delta: {type: text_delta, text: One moment.}}
      - data: {type: content_block_stop, index: 4}
      - data: {type: message_delta, delta: {stop_reason: tool_use, stop_sequence: null}, usage: {output_tokens: 9}}
      - data: {type: message_stop}
    means:
      say: First Oslo. Then Lima. One moment.
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
