loopcheck: 1
id: anthropic/ping
title: Pings before, inside and after a tool block
tier: spec
fault: unknown-event
since: 1
why: >-
  A ping can come anywhere and has no index, so code that expects one on every event fails when
  the model is slow.
source: https://docs.anthropic.com/en/api/messages-streaming
dialects: [anthropic-messages]
turns:
  - events:
      - data: {type: message_start, message: {id: msg_01, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
      - data: {type: ping}
      - data: {type: content_block_start, index: 0, content_block: {type: tool_use, id: toolu_a, name: get_weather, input: {}}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: '{"city":'}}
      - data: {type: ping}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: '"Oslo"}'}}
      - data: {type: content_block_stop, index: 0}
      - data: {type: ping}
      - data: {type: message_delta, delta: {stop_reason: tool_use, stop_sequence: null}, usage: {output_tokens: 9}}
      - data: {type: message_stop}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
