loopcheck: 1
id: anthropic/missing-block-stop
title: A tool block is never stopped, but the message ends properly
tier: hostile
fault: event-missing
since: 1
why: >-
  A loop that collects calls only at content_block_stop returns an empty answer although the stop
  reason is tool_use.
source: synthetic
dialects: [anthropic-messages]
turns:
  - events:
      - data: {type: message_start, message: {id: msg_01, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
      - data: {type: content_block_start, index: 0, content_block: {type: tool_use, id: toolu_a, name: get_weather, input: {}}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: '{"city":'}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: '"Oslo"}'}}
      - data: {type: message_delta, delta: {stop_reason: tool_use, stop_sequence: null}, usage: {output_tokens: 9}}
      - data: {type: message_stop}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
