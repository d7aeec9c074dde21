loopcheck: 1
id: anthropic/empty-tool-input/cut-by-max-tokens
title: max_tokens falls before the first character of the input
tier: hostile
fault: call-cut
since: 1
why: >-
  This looks like a tool without parameters until the stop reason comes. Running it at the end of
  its block runs it on its defaults.
source: https://docs.anthropic.com/en/api/messages-streaming
dialects: [anthropic-messages]
tools:
  - {name: delete_logs, takes: {older_than_days: "integer?"}}
turns:
  - events:
      - data: {type: message_start, message: {id: msg_01, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
      - data: {type: content_block_start, index: 0, content_block: {type: tool_use, id: toolu_a, name: delete_logs, input: {}}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: ""}}
      - data: {type: content_block_stop, index: 0}
      - data: {type: message_delta, delta: {stop_reason: max_tokens, stop_sequence: null}, usage: {output_tokens: 9}}
      - data: {type: message_stop}
    means:
      calls:
        - {name: delete_logs, arguments: {older_than_days: 30}, run: never}
  - say: All done.
