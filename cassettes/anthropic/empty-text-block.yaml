loopcheck: 1
id: anthropic/empty-text-block
title: An empty text block comes before the call
tier: spec
fault: text-blocks
since: 1
why: >-
  The API has sent empty text blocks that it refuses to take back, so replaying the message as it
  came is a 400.
source: https://github.com/anthropics/anthropic-sdk-python/issues/461
dialects: [anthropic-messages]
profile: anthropic
turns:
  - events:
      - data: {type: message_start, message: {id: msg_01, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
      - data: {type: content_block_start, index: 0, content_block: {type: text, text: ""}}
      - data: {type: content_block_stop, index: 0}
      - data: {type: content_block_start, index: 1, content_block: {type: tool_use, id: toolu_a, name: get_weather, input: {}}}
      - data: {type: content_block_delta, index: 1, delta: {type: input_json_delta, partial_json: '{"city":"Oslo"}'}}
      - data: {type: content_block_stop, index: 1}
      - data: {type: message_delta, delta: {stop_reason: tool_use, stop_sequence: null}, usage: {output_tokens: 9}}
      - data: {type: message_stop}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
