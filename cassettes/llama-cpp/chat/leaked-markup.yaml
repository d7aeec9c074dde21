loopcheck: 1
id: llama-cpp/chat/leaked-markup
title: llama.cpp sends a call as text
tier: hostile
fault: leaked-markup
since: 1
why: >-
  Under `tool_choice: none` the server still shows the model its tools, but turns its parser off.
  The markup arrives as text, with its tags split over several deltas.
source: Recorded from llama.cpp build 9222 with SmolLM2-360M-Instruct
dialects: [openai-chat]
prompt: What is the weather in Paris? Use a tool.
tools:
  - name: get_weather
    description: Get the weather in a city.
    parameters: {type: object, properties: {city: {type: string}}, required: [city]}
turns:
  - request:
      url: http://127.0.0.1:43725/v1/chat/completions
      headers: {content-type: application/json}
      body: '{"model":"smol","messages":[{"role":"user","content":"What is the weather in Paris? Use a tool."}],"stream":true,"tools":[{"type":"function","function":{"name":"get_weather","description":"Get the weather in a city.","parameters":{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]}}}],"tool_choice":"none","max_tokens":80,"temperature":0}'
    body: |+
      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798190638,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"<"}}],"created":1798190638,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"tool"}}],"created":1798190639,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"_"}}],"created":1798190639,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"call"}}],"created":1798190640,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":">"}}],"created":1798190640,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"\n"}}],"created":1798190641,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"{\""}}],"created":1798190641,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"name"}}],"created":1798190642,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"\":"}}],"created":1798190642,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" \""}}],"created":1798190643,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"get"}}],"created":1798190644,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"_"}}],"created":1798190644,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"weather"}}],"created":1798190645,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"\","}}],"created":1798190645,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" \""}}],"created":1798190646,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"arguments"}}],"created":1798190646,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"\":"}}],"created":1798190647,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" {\""}}],"created":1798190648,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"city"}}],"created":1798190648,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"\":"}}],"created":1798190649,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" \""}}],"created":1798190650,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"Paris"}}],"created":1798190650,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"\""}}],"created":1798190651,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"}}"}}],"created":1798190651,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"\n"}}],"created":1798190652,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"</"}}],"created":1798190652,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"tool"}}],"created":1798190653,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"_"}}],"created":1798190653,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"call"}}],"created":1798190654,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":">"}}],"created":1798190655,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":"stop","index":0,"delta":{}}],"created":1798190655,"id":"chatcmpl-HN4mA6BohElJHoDR9EosO7g7TOtpNcAN","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk","timings":{"cache_n":390,"prompt_n":1,"prompt_ms":670.084,"prompt_per_token_ms":670.084,"prompt_per_second":1.4923502128091404,"predicted_n":31,"predicted_ms":16928.466,"predicted_per_token_ms":546.0795483870968,"predicted_per_second":1.8312350333456084}}

      data: [DONE]

    means:
      say: |-
        <tool_call>
        {"name": "get_weather", "arguments": {"city": "Paris"}}
        </tool_call>
      or_say: [""]
      calls: [{name: get_weather, arguments: {city: Paris}, run: may}]
      leaks: true
    headers: {content-type: text/event-stream}
    chunks: 480 233 230 233 230 231 232 233 232 232 232 230 236 232 232 238 232 233 233 232 232 234 231 231 231 231 233 230 233 230 474 14
    delays: 771.2 469.1 484.3 523.2 500.3 540.4 555.3 553.4 514.5 489.3 574.8 704.1 811 457.9 443 499.9 587.8 592.2 632.1 623.8 656.1 616 576 587 574.9 555.7 522.9 559.4 630.4 546.1 515.9 0.2
