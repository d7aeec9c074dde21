loopcheck: 1
id: anthropic/wrong-block-index/text-into-tool-block
title: A text delta is aimed at an open tool_use block
tier: field
fault: wrong-block
since: 1
why: >-
  SGLang has sent a stray newline this way. Added to the input, it lands inside a string and
  breaks it.
source: https://github.com/sgl-project/sglang/pull/24294
dialects: [anthropic-messages]
turns:
  - events:
      - data: {type: message_start, message: {id: msg_01, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
      - data: {type: content_block_start, index: 0, content_block: {type: tool_use, id: toolu_a, name: get_weather, input: {}}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: '{"city":"Os'}}
      - data: {type: content_block_delta, index: 0, delta: {type: text_delta, text: "\n"}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: 'lo"}'}}
      - data: {type: content_block_stop, index: 0}
      - data: {type: message_delta, delta: {stop_reason: tool_use, stop_sequence: null}, usage: {output_tokens: 9}}
      - data: {type: message_stop}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
      or_say: ["\n"]
  - say: All done.
