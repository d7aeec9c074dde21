loopcheck: 1
id: anthropic/input-only-in-block-start/blank-delta
title: The input is in the start of the block, and an empty delta follows
tier: field
fault: arguments-in-start
since: 1
why: >-
  A delta that holds nothing is no reason to discard the input.
source: https://github.com/inflaborg/ccrelay/pull/119
dialects: [anthropic-messages]
tools:
  - {name: delete_logs, takes: {older_than_days: "integer?"}}
turns:
  - events:
      - data: {type: message_start, message: {id: msg_01, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
      - data: {type: content_block_start, index: 0, content_block: {type: tool_use, id: toolu_a, name: delete_logs, input: {older_than_days: 30}}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: ""}}
      - data: {type: content_block_stop, index: 0}
      - data: {type: message_delta, delta: {stop_reason: tool_use, stop_sequence: null}, usage: {output_tokens: 9}}
      - data: {type: message_stop}
    means:
      calls:
        - {name: delete_logs, arguments: {older_than_days: 30}}
  - say: All done.
