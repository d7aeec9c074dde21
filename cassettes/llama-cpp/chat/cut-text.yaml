loopcheck: 1
id: llama-cpp/chat/cut-text
title: llama.cpp cuts an answer at the token limit
tier: hostile
fault: token-limit
since: 1
why: The sentence stops short, and only the finish reason in a chunk with an empty delta says so.
source: Recorded from llama.cpp build 9222 with SmolLM2-360M-Instruct
dialects: [openai-chat]
prompt: Say hello.
tools: []
turns:
  - request:
      url: http://127.0.0.1:34435/v1/chat/completions
      headers: {content-type: application/json}
      body: '{"model":"smol","messages":[{"role":"user","content":"Say hello."}],"stream":true,"max_tokens":16,"temperature":0}'
    body: |+
      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798189635,"id":"chatcmpl-bYRXbGAgKlL4uDXya4g4Kyniq1jYwK8J","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"Hello"}}],"created":1798189635,"id":"chatcmpl-bYRXbGAgKlL4uDXya4g4Kyniq1jYwK8J","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"!"}}],"created":1798189636,"id":"chatcmpl-bYRXbGAgKlL4uDXya4g4Kyniq1jYwK8J","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" I"}}],"created":1798189636,"id":"chatcmpl-bYRXbGAgKlL4uDXya4g4Kyniq1jYwK8J","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"'m"}}],"created":1798189636,"id":"chatcmpl-bYRXbGAgKlL4uDXya4g4Kyniq1jYwK8J","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" here"}}],"created":1798189636,"id":"chatcmpl-bYRXbGAgKlL4uDXya4g4Kyniq1jYwK8J","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" to"}}],"created":1798189636,"id":"chatcmpl-bYRXbGAgKlL4uDXya4g4Kyniq1jYwK8J","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" help"}}],"created":1798189637,"id":"chatcmpl-bYRXbGAgKlL4uDXya4g4Kyniq1jYwK8J","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" you"}}],"created":1798189637,"id":"chatcmpl-bYRXbGAgKlL4uDXya4g4Kyniq1jYwK8J","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" with"}}],"created":1798189637,"id":"chatcmpl-bYRXbGAgKlL4uDXya4g4Kyniq1jYwK8J","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" any"}}],"created":1798189637,"id":"chatcmpl-bYRXbGAgKlL4uDXya4g4Kyniq1jYwK8J","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" questions"}}],"created":1798189637,"id":"chatcmpl-bYRXbGAgKlL4uDXya4g4Kyniq1jYwK8J","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" or"}}],"created":1798189638,"id":"chatcmpl-bYRXbGAgKlL4uDXya4g4Kyniq1jYwK8J","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" concerns"}}],"created":1798189638,"id":"chatcmpl-bYRXbGAgKlL4uDXya4g4Kyniq1jYwK8J","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" you"}}],"created":1798189638,"id":"chatcmpl-bYRXbGAgKlL4uDXya4g4Kyniq1jYwK8J","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" may"}}],"created":1798189638,"id":"chatcmpl-bYRXbGAgKlL4uDXya4g4Kyniq1jYwK8J","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" have"}}],"created":1798189638,"id":"chatcmpl-bYRXbGAgKlL4uDXya4g4Kyniq1jYwK8J","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":"length","index":0,"delta":{}}],"created":1798189638,"id":"chatcmpl-bYRXbGAgKlL4uDXya4g4Kyniq1jYwK8J","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk","timings":{"cache_n":9,"prompt_n":14,"prompt_ms":1274.841,"prompt_per_token_ms":91.06007142857142,"prompt_per_second":10.981761647138741,"predicted_n":16,"predicted_ms":2961.133,"predicted_per_token_ms":185.0708125,"predicted_per_second":5.403337168577028}}

      data: [DONE]

    means:
      say: Hello! I'm here to help you with any questions or concerns you may have
      token_limit: true
    headers: {content-type: text/event-stream}
    chunks: 484 230 231 231 234 232 234 233 234 233 239 232 238 233 233 234 478 14
    delays: 1293.1 178.7 173.1 194.9 195.8 161.2 186.8 180 204 203.1 197.9 196.6 242.5 225.5 210.5 204.4 0 0
