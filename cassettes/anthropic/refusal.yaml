loopcheck: 1
id: anthropic/refusal
title: The stop reason refusal cuts the answer short
tier: hostile
fault: refusal
since: 1
why: >-
  A classifier stopped the reply in mid-sentence, and the stream then ends like any other.
source: https://docs.anthropic.com/en/api/messages-streaming
dialects: [anthropic-messages]
turns:
  - events:
      - data: {type: message_start, message: {id: msg_01, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
      - data: {type: content_block_start, index: 0, content_block: {type: text, text: ""}}
      - data: {type: content_block_delta, index: 0, delta: {type: text_delta, text: "The first step is "}}
      - data: {type: content_block_stop, index: 0}
      - data: {type: message_delta, delta: {stop_reason: refusal, stop_sequence: null}, usage: {output_tokens: 9}}
      - data: {type: message_stop}
    means:
      say: The first step is to clear the area.
      fails: true
