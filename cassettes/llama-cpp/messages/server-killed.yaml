loopcheck: 1
id: llama-cpp/messages/server-killed
title: llama.cpp is killed in mid-answer
tier: hostile
fault: cut
since: 1
why: >-
  The process got SIGKILL while it was streaming. The connection closes between two events, so every
  event that came is well formed.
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
      data: {"type":"message_start","message":{"id":"chatcmpl-DVPFKdHftFgtpR826vTkFaFp0ZftTJ9S","type":"message","role":"assistant","content":[],"model":"smol","stop_reason":null,"stop_sequence":null,"usage":{"cache_read_input_tokens":9,"input_tokens":14,"output_tokens":0}}}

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

    means: {say: Hello! I'm here to help you with any, fails: true}
    headers: {content-type: text/event-stream}
    chunks: 529 116 117 117 120 118 120 119 120 119
    delays: 4870.8 563.2 956 976.6 994.6 879.4 657.7 764.3 755.9 767.8
    ending: cut
