loopcheck: 1
id: llama-cpp/chat/plain-answer
title: A plain answer from llama.cpp
since: 1
why: >-
  The first delta has `content: null`, and the last chunk has a `timings` object that is in no
  specification. Neither may reach the answer.
source: Recorded from llama.cpp build 9222 with SmolLM2-360M-Instruct
dialects: [openai-chat]
prompt: Say hello.
tools: []
turns:
  - request:
      url: http://127.0.0.1:43725/v1/chat/completions
      headers: {content-type: application/json}
      body: '{"model":"smol","messages":[{"role":"user","content":"Say hello."}],"stream":true,"max_tokens":16,"temperature":0}'
    body: |+
      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798190786,"id":"chatcmpl-KFD3BC3S3DMAu6PuOkVX5pfiNTP3a7C8","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"Hello"}}],"created":1798190786,"id":"chatcmpl-KFD3BC3S3DMAu6PuOkVX5pfiNTP3a7C8","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"!"}}],"created":1798190786,"id":"chatcmpl-KFD3BC3S3DMAu6PuOkVX5pfiNTP3a7C8","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" How"}}],"created":1798190786,"id":"chatcmpl-KFD3BC3S3DMAu6PuOkVX5pfiNTP3a7C8","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" can"}}],"created":1798190787,"id":"chatcmpl-KFD3BC3S3DMAu6PuOkVX5pfiNTP3a7C8","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" I"}}],"created":1798190787,"id":"chatcmpl-KFD3BC3S3DMAu6PuOkVX5pfiNTP3a7C8","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" help"}}],"created":1798190787,"id":"chatcmpl-KFD3BC3S3DMAu6PuOkVX5pfiNTP3a7C8","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" you"}}],"created":1798190787,"id":"chatcmpl-KFD3BC3S3DMAu6PuOkVX5pfiNTP3a7C8","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" today"}}],"created":1798190787,"id":"chatcmpl-KFD3BC3S3DMAu6PuOkVX5pfiNTP3a7C8","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"?"}}],"created":1798190787,"id":"chatcmpl-KFD3BC3S3DMAu6PuOkVX5pfiNTP3a7C8","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":"stop","index":0,"delta":{}}],"created":1798190787,"id":"chatcmpl-KFD3BC3S3DMAu6PuOkVX5pfiNTP3a7C8","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk","timings":{"cache_n":9,"prompt_n":14,"prompt_ms":1538.339,"prompt_per_token_ms":109.88135714285714,"prompt_per_second":9.100724872736114,"predicted_n":10,"predicted_ms":1268.235,"predicted_per_token_ms":126.8235,"predicted_per_second":7.884973999298238}}

      data: [DONE]

    means: {say: "Hello! How can I help you today?"}
    headers: {content-type: text/event-stream}
    chunks: 484 230 233 233 231 234 233 235 230 473 14
    delays: 1566.4 179.1 139.1 146.2 122.7 121.7 127.6 127.2 146 155.7 0.2
