loopcheck: 1
id: anthropic/error-event/after-a-whole-call
title: An error follows a finished tool block
tier: hostile
fault: provider-error
since: 1
why: >-
  The call is whole, but the turn is not. Going on as if nothing had happened loses whatever else
  the model was about to ask for.
source: https://github.com/brightwave-inc/tidebreak/pull/1122
dialects: [anthropic-messages]
turns:
  - events:
      - data: {type: message_start, message: {id: msg_01, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
      - data: {type: content_block_start, index: 0, content_block: {type: tool_use, id: toolu_a, name: get_weather, input: {}}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: '{"city":"Oslo"}'}}
      - data: {type: content_block_stop, index: 0}
      - data: {type: error, error: {type: overloaded_error, message: Overloaded}}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}, run: may}
      fails: true
  - say: All done.
