loopcheck: 1
id: anthropic/finish-tool-calls-without-calls/no-blocks
title: Every message stops with tool_use and has no block at all
tier: hostile
fault: finish-mismatch
since: 2
why: >-
  There is neither a call to answer nor text to keep. Going round again on the stop reason never
  ends, and replays a message with no content.
source: https://github.com/earendil-works/pi/issues/9681
dialects: [anthropic-messages]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - data: {type: message_start, message: {id: msg_01, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
      - data: {type: message_delta, delta: {stop_reason: tool_use, stop_sequence: null}, usage: {output_tokens: 9}}
      - data: {type: message_stop}
    times: forever
    means:
      say: ""
