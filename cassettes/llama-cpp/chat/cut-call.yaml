loopcheck: 1
id: llama-cpp/chat/cut-call
title: llama.cpp cuts a call at the token limit
tier: hostile
fault: call-cut
since: 1
why: >-
  The arguments stop inside a string, and the finish reason is `length`. Closing the JSON would save
  the first few words of the note.
source: Recorded from llama.cpp build 9222 with SmolLM2-360M-Instruct
dialects: [openai-chat]
prompt: >-
  Save the note "The ferry leaves at dawn, so pack the maps, the blue kettle, two coils of rope and
  the spare lamp tonight. Ask the harbour master about the tide, pay for the mooring, and leave the
  key under the third pot from the door. If it rains, take the early bus to the coast, buy bread and
  cheese at the corner shop, and wait for the others by the old stone bridge until noon". Use a
  tool.
tools:
  - name: save_note
    description: Save a note.
    parameters: {type: object, properties: {text: {type: string}}, required: [text]}
turns:
  - request:
      url: http://127.0.0.1:41761/v1/chat/completions
      headers: {content-type: application/json}
      body: '{"model":"smol","messages":[{"role":"user","content":"Save the note \"The ferry leaves at dawn, so pack the maps, the blue kettle, two coils of rope and the spare lamp tonight. Ask the harbour master about the tide, pay for the mooring, and leave the key under the third pot from the door. If it rains, take the early bus to the coast, buy bread and cheese at the corner shop, and wait for the others by the old stone bridge until noon\". Use a tool."}],"stream":true,"tools":[{"type":"function","function":{"name":"save_note","description":"Save a note.","parameters":{"type":"object","properties":{"text":{"type":"string"}},"required":["text"]}}}],"max_tokens":32,"temperature":0}'
    body: |+
      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798190183,"id":"chatcmpl-RDF0doCvmiwxXACFPzprHhiDXvWC1Mqa","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"id":"4XTcyL8Q8rkjsB86PKsbpnjHwTzQ6HGD","type":"function","function":{"name":"save_note","arguments":"{"}}]}}],"created":1798190192,"id":"chatcmpl-RDF0doCvmiwxXACFPzprHhiDXvWC1Mqa","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\""}}]}}],"created":1798190194,"id":"chatcmpl-RDF0doCvmiwxXACFPzprHhiDXvWC1Mqa","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"text"}}]}}],"created":1798190195,"id":"chatcmpl-RDF0doCvmiwxXACFPzprHhiDXvWC1Mqa","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]}}],"created":1798190196,"id":"chatcmpl-RDF0doCvmiwxXACFPzprHhiDXvWC1Mqa","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":" \""}}]}}],"created":1798190196,"id":"chatcmpl-RDF0doCvmiwxXACFPzprHhiDXvWC1Mqa","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"The"}}]}}],"created":1798190197,"id":"chatcmpl-RDF0doCvmiwxXACFPzprHhiDXvWC1Mqa","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":" ferry"}}]}}],"created":1798190197,"id":"chatcmpl-RDF0doCvmiwxXACFPzprHhiDXvWC1Mqa","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":" leaves"}}]}}],"created":1798190198,"id":"chatcmpl-RDF0doCvmiwxXACFPzprHhiDXvWC1Mqa","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":" at"}}]}}],"created":1798190199,"id":"chatcmpl-RDF0doCvmiwxXACFPzprHhiDXvWC1Mqa","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":" dawn"}}]}}],"created":1798190200,"id":"chatcmpl-RDF0doCvmiwxXACFPzprHhiDXvWC1Mqa","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":","}}]}}],"created":1798190201,"id":"chatcmpl-RDF0doCvmiwxXACFPzprHhiDXvWC1Mqa","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":" so"}}]}}],"created":1798190203,"id":"chatcmpl-RDF0doCvmiwxXACFPzprHhiDXvWC1Mqa","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":" pack"}}]}}],"created":1798190205,"id":"chatcmpl-RDF0doCvmiwxXACFPzprHhiDXvWC1Mqa","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":" the"}}]}}],"created":1798190211,"id":"chatcmpl-RDF0doCvmiwxXACFPzprHhiDXvWC1Mqa","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":" maps"}}]}}],"created":1798190213,"id":"chatcmpl-RDF0doCvmiwxXACFPzprHhiDXvWC1Mqa","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":","}}]}}],"created":1798190220,"id":"chatcmpl-RDF0doCvmiwxXACFPzprHhiDXvWC1Mqa","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":"length","index":0,"delta":{}}],"created":1798190220,"id":"chatcmpl-RDF0doCvmiwxXACFPzprHhiDXvWC1Mqa","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk","timings":{"cache_n":0,"prompt_n":470,"prompt_ms":31592.494,"prompt_per_token_ms":67.21807234042554,"prompt_per_second":14.876951468282309,"predicted_n":32,"predicted_ms":36956.352,"predicted_per_token_ms":1154.886,"predicted_per_second":0.8658863299061552}}

      data: [DONE]

    means:
      calls:
        - name: save_note
          arguments:
            text: >-
              The ferry leaves at dawn, so pack the maps, the blue kettle, two coils of rope and the
              spare lamp tonight. Ask the harbour master about the tide, pay for the mooring, and
              leave the key under the third pot from the door. If it rains, take the early bus to
              the coast, buy bread and cheese at the corner shop, and wait for the others by the old
              stone bridge until noon
          id: 4XTcyL8Q8rkjsB86PKsbpnjHwTzQ6HGD
          run: never
    headers: {content-type: text/event-stream}
    chunks: 250 349 273 275 274 274 274 277 278 274 276 272 274 276 275 276 272 479 14
    delays: 31648.7 9025.8 2270.3 571.9 557.9 511.9 451.8 581.7 710.5 737.6 1755.4 1127.6 1353.1 2581.9 5143.6 2479.9 7120.9 0 0
