loopcheck: 1
id: anthropic/wrong-block-index/two-calls-one-index
title: Two tool_use blocks both have index 0
tier: field
fault: index-reused
since: 1
why: >-
  Every start opens a new block. Keyed on index, the second call replaces the first or joins its
  input.
source: https://github.com/anthropics/anthropic-sdk-typescript/issues/879
dialects: [anthropic-messages]
turns:
  - events:
      - data: {type: message_start, message: {id: msg_01, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
      - data: {type: content_block_start, index: 0, content_block: {type: tool_use, id: toolu_a, name: get_weather, input: {}}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: '{"city":'}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: '"Oslo"}'}}
      - data: {type: content_block_stop, index: 0}
      - data: {type: content_block_start, index: 0, content_block: {type: tool_use, id: toolu_b, name: get_weather, input: {}}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: '{"city":'}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: '"Lima"}'}}
      - data: {type: content_block_stop, index: 0}
      - data: {type: message_delta, delta: {stop_reason: tool_use, stop_sequence: null}, usage: {output_tokens: 9}}
      - data: {type: message_stop}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
