loopcheck: 1
id: anthropic/error-event/inside-a-call
title: overloaded_error arrives inside a tool block
tier: hostile
fault: provider-error
since: 1
why: >-
  The status was 200 and the stream closes cleanly. A loop that skips unknown events passes on
  half a call.
source: https://github.com/karthink/gptel/pull/1512
dialects: [anthropic-messages]
tools:
  - {name: write_file, takes: {path: string, content: "string?"}}
turns:
  - events:
      - data: {type: message_start, message: {id: msg_01, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
      - data: {type: content_block_start, index: 0, content_block: {type: tool_use, id: toolu_a, name: write_file, input: {}}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: '{"path":"plan.txt",'}}
      - data: {type: error, error: {type: overloaded_error, message: Overloaded}}
    means:
      calls:
        - {name: write_file, arguments: {path: plan.txt, content: "Ship on Friday, unless the tests fail."}, run: never}
      fails: true
  - say: All done.
