loopcheck: 1
id: llama-cpp/messages/cut-text
title: llama.cpp ends an answer with `max_tokens`
tier: hostile
fault: token-limit
since: 1
why: >-
  The block and the message are closed properly, and only the stop reason shows that the sentence is
  not.
source: Recorded from llama.cpp build 9222 with SmolLM2-360M-Instruct
dialects: [anthropic-messages]
prompt: Say hello.
tools: []
turns:
  - request:
      url: http://127.0.0.1:34435/v1/messages
      headers: {content-type: application/json, anthropic-version: 2023-06-01}
      body: '{"model":"smol","max_tokens":16,"messages":[{"role":"user","content":"Say hello."}],"stream":true,"temperature":0}'
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"chatcmpl-UKOYQrdvtlfd0GyWh7CEGXwWkvA0Q6C8","type":"message","role":"assistant","content":[],"model":"smol","stop_reason":null,"stop_sequence":null,"usage":{"cache_read_input_tokens":9,"input_tokens":14,"output_tokens":0}}}

      event: content_block_start
      data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"Hello"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"!"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" I"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"'m"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" here"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" to"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" help"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" you"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" with"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" any"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" questions"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" or"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" concerns"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" you"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" may"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" have"}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"max_tokens","stop_sequence":null},"usage":{"output_tokens":16}}

      event: message_stop
      data: {"type":"message_stop"}

    means:
      say: Hello! I'm here to help you with any questions or concerns you may have
      token_limit: true
    headers: {content-type: text/event-stream}
    chunks: 529 116 117 117 120 118 120 119 120 119 125 118 124 119 119 120 264
    delays: 1531.5 286.1 249.8 243.4 261.3 313.4 345.5 388.3 404 380.1 456.1 419.8 433 426.7 421.5 426.7 0.6
