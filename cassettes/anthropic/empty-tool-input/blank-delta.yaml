loopcheck: 1
id: anthropic/empty-tool-input/blank-delta
title: A tool without parameters gets one empty delta
tier: spec
fault: empty-tool-input
since: 1
why: >-
  The joined input is the empty string, which is not JSON. This is how the API itself says {}.
source: https://github.com/tidyverse/ellmer/issues/228
dialects: [anthropic-messages]
turns:
  - events:
      - data: {type: message_start, message: {id: msg_01, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
      - data: {type: content_block_start, index: 0, content_block: {type: tool_use, id: toolu_a, name: get_time, input: {}}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: ""}}
      - data: {type: content_block_stop, index: 0}
      - data: {type: message_delta, delta: {stop_reason: tool_use, stop_sequence: null}, usage: {output_tokens: 9}}
      - data: {type: message_stop}
    means:
      calls:
        - {name: get_time}
  - say: All done.
