loopcheck: 1
id: anthropic/thinking-signature/redacted
title: A redacted thinking block follows a readable one
tier: spec
fault: reasoning
since: 1
why: >-
  It has only opaque data and no deltas. A loop that keeps just the block types it can show sends
  back a changed message.
source: https://github.com/turnstonelabs/turnstone/pull/214
dialects: [anthropic-messages]
profile: anthropic
turns:
  - events:
      - data: {type: message_start, message: {id: msg_01, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
      - data: {type: content_block_start, index: 0, content_block: {type: thinking, thinking: "", signature: ""}}
      - data: {type: content_block_delta, index: 0, delta: {type: thinking_delta, thinking: I need the weather.}}
      - data: {type: content_block_delta, index: 0, delta: {type: signature_delta, signature: c2lnbmVkOiB3ZWF0aGVy}}
      - data: {type: content_block_stop, index: 0}
      - data: {type: content_block_start, index: 1, content_block: {type: redacted_thinking, data: c2VhbGVkIHRob3VnaHRz}}
      - data: {type: content_block_stop, index: 1}
      - data: {type: content_block_start, index: 2, content_block: {type: tool_use, id: toolu_a, name: get_weather, input: {}}}
      - data: {type: content_block_delta, index: 2, delta: {type: input_json_delta, partial_json: '{"city":"Oslo"}'}}
      - data: {type: content_block_stop, index: 2}
      - data: {type: message_delta, delta: {stop_reason: tool_use, stop_sequence: null}, usage: {output_tokens: 9}}
      - data: {type: message_stop}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
