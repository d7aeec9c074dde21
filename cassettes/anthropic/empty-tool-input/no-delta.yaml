loopcheck: 1
id: anthropic/empty-tool-input/no-delta
title: A tool without parameters gets no delta, after one that has input
tier: spec
fault: empty-tool-input
since: 1
why: >-
  A loop that creates the call at its first delta drops it, and one that shares a buffer gives it
  the input of the call before.
source: https://github.com/JohnnyZ93/oai-compatible-copilot/pull/151
dialects: [anthropic-messages]
turns:
  - events:
      - data: {type: message_start, message: {id: msg_01, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
      - data: {type: content_block_start, index: 0, content_block: {type: tool_use, id: toolu_a, name: get_weather, input: {}}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: '{"city":"Oslo"}'}}
      - data: {type: content_block_stop, index: 0}
      - data: {type: content_block_start, index: 1, content_block: {type: tool_use, id: toolu_b, name: get_time, input: {}}}
      - data: {type: content_block_stop, index: 1}
      - data: {type: message_delta, delta: {stop_reason: tool_use, stop_sequence: null}, usage: {output_tokens: 9}}
      - data: {type: message_stop}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_time}
  - say: All done.
