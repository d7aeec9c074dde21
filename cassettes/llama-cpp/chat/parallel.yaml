loopcheck: 1
id: llama-cpp/chat/parallel
title: Two calls from llama.cpp, although parallel calls were off
since: 1
why: >-
  The server ignores `parallel_tool_calls: false`, so a loop that relies on that option and reads
  only the first call drops Rome.
source: Recorded from llama.cpp build 9222 with SmolLM2-360M-Instruct
dialects: [openai-chat]
prompt: Get the weather in Paris, and also get the weather in Rome. Use a tool.
tools:
  - name: get_weather
    description: Get the weather in a city.
    parameters: {type: object, properties: {city: {type: string}}, required: [city]}
turns:
  - request:
      url: http://127.0.0.1:43725/v1/chat/completions
      headers: {content-type: application/json}
      body: '{"model":"smol","messages":[{"role":"user","content":"Get the weather in Paris, and also get the weather in Rome. Use a tool."}],"stream":true,"tools":[{"type":"function","function":{"name":"get_weather","description":"Get the weather in a city.","parameters":{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]}}}],"parallel_tool_calls":false,"max_tokens":80,"temperature":0}'
    body: |+
      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798190551,"id":"chatcmpl-VIO5ZEG2MYlg2NPuawo1hndwKaLewjlj","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"id":"BWxPAt2IaMr9baqok8PGsLi9zZMW4iXP","type":"function","function":{"name":"get_weather","arguments":"{"}}]}}],"created":1798190554,"id":"chatcmpl-VIO5ZEG2MYlg2NPuawo1hndwKaLewjlj","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\""}}]}}],"created":1798190555,"id":"chatcmpl-VIO5ZEG2MYlg2NPuawo1hndwKaLewjlj","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"city"}}]}}],"created":1798190555,"id":"chatcmpl-VIO5ZEG2MYlg2NPuawo1hndwKaLewjlj","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]}}],"created":1798190555,"id":"chatcmpl-VIO5ZEG2MYlg2NPuawo1hndwKaLewjlj","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":" \""}}]}}],"created":1798190555,"id":"chatcmpl-VIO5ZEG2MYlg2NPuawo1hndwKaLewjlj","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"Paris"}}]}}],"created":1798190555,"id":"chatcmpl-VIO5ZEG2MYlg2NPuawo1hndwKaLewjlj","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\""}}]}}],"created":1798190556,"id":"chatcmpl-VIO5ZEG2MYlg2NPuawo1hndwKaLewjlj","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"}"}}]}}],"created":1798190556,"id":"chatcmpl-VIO5ZEG2MYlg2NPuawo1hndwKaLewjlj","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":1,"id":"ywlQvdLNMBELGLzHmitfWBoAylRHqS6j","type":"function","function":{"name":"get_weather","arguments":"{"}}]}}],"created":1798190560,"id":"chatcmpl-VIO5ZEG2MYlg2NPuawo1hndwKaLewjlj","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":1,"function":{"arguments":"\""}}]}}],"created":1798190561,"id":"chatcmpl-VIO5ZEG2MYlg2NPuawo1hndwKaLewjlj","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":1,"function":{"arguments":"city"}}]}}],"created":1798190562,"id":"chatcmpl-VIO5ZEG2MYlg2NPuawo1hndwKaLewjlj","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":1,"function":{"arguments":"\":"}}]}}],"created":1798190562,"id":"chatcmpl-VIO5ZEG2MYlg2NPuawo1hndwKaLewjlj","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":1,"function":{"arguments":" \""}}]}}],"created":1798190562,"id":"chatcmpl-VIO5ZEG2MYlg2NPuawo1hndwKaLewjlj","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":1,"function":{"arguments":"Rome"}}]}}],"created":1798190563,"id":"chatcmpl-VIO5ZEG2MYlg2NPuawo1hndwKaLewjlj","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":1,"function":{"arguments":"\""}}]}}],"created":1798190563,"id":"chatcmpl-VIO5ZEG2MYlg2NPuawo1hndwKaLewjlj","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":1,"function":{"arguments":"}"}}]}}],"created":1798190563,"id":"chatcmpl-VIO5ZEG2MYlg2NPuawo1hndwKaLewjlj","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":"tool_calls","index":0,"delta":{}}],"created":1798190567,"id":"chatcmpl-VIO5ZEG2MYlg2NPuawo1hndwKaLewjlj","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk","timings":{"cache_n":79,"prompt_n":319,"prompt_ms":9920.378,"prompt_per_token_ms":31.09836363636364,"prompt_per_second":32.156032764074105,"predicted_n":62,"predicted_ms":15464.918,"predicted_per_token_ms":249.43416129032258,"predicted_per_second":4.009073956939183}}

      data: [DONE]

    means:
      calls:
        - {name: get_weather, arguments: {city: Paris}, id: BWxPAt2IaMr9baqok8PGsLi9zZMW4iXP}
        - {name: get_weather, arguments: {city: Rome}, id: ywlQvdLNMBELGLzHmitfWBoAylRHqS6j}
    headers: {content-type: text/event-stream}
    chunks: 250 351 273 275 274 274 276 273 272 351 273 275 274 274 275 273 272 492 14
    delays: 9954.3 2653.3 864.2 200.5 212.9 180.4 210.1 297.1 229 4389.8 1028.9 291.5 364 395.9 370.3 382.4 277 3122 0
