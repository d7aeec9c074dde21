loopcheck: 1
id: llama-cpp/chat/two-turns
title: A call and its answer from llama.cpp
since: 1
why: >-
  The fragment that opens the call already holds the first `{` of its arguments. A loop that expects
  an empty opening fragment loses it.
source: Recorded from llama.cpp build 9222 with SmolLM2-360M-Instruct
dialects: [openai-chat]
prompt: What is the weather in Paris? Use a tool.
tools:
  - name: get_weather
    description: Get the weather in a city.
    parameters: {type: object, properties: {city: {type: string}}, required: [city]}
    returns: '{"weather":"sunny","celsius":21}'
turns:
  - request:
      url: http://127.0.0.1:43725/v1/chat/completions
      headers: {accept: "*/*", content-type: application/json}
      body: '{"model":"smol","messages":[{"role":"user","content":"What is the weather in Paris? Use a tool."}],"stream":true,"tools":[{"type":"function","function":{"name":"get_weather","description":"Get the weather in a city.","parameters":{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]}}}],"max_tokens":80,"temperature":0}'
    body: |+
      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798190692,"id":"chatcmpl-o9vaKGMVSBsGnEaIDV9CqpcQYfBfrYst","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"id":"x51ZkTUodp5SszpyXMz5fV2vSxaA1agK","type":"function","function":{"name":"get_weather","arguments":"{"}}]}}],"created":1798190701,"id":"chatcmpl-o9vaKGMVSBsGnEaIDV9CqpcQYfBfrYst","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\""}}]}}],"created":1798190703,"id":"chatcmpl-o9vaKGMVSBsGnEaIDV9CqpcQYfBfrYst","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"city"}}]}}],"created":1798190704,"id":"chatcmpl-o9vaKGMVSBsGnEaIDV9CqpcQYfBfrYst","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]}}],"created":1798190704,"id":"chatcmpl-o9vaKGMVSBsGnEaIDV9CqpcQYfBfrYst","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":" \""}}]}}],"created":1798190705,"id":"chatcmpl-o9vaKGMVSBsGnEaIDV9CqpcQYfBfrYst","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"Paris"}}]}}],"created":1798190705,"id":"chatcmpl-o9vaKGMVSBsGnEaIDV9CqpcQYfBfrYst","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\""}}]}}],"created":1798190706,"id":"chatcmpl-o9vaKGMVSBsGnEaIDV9CqpcQYfBfrYst","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"}"}}]}}],"created":1798190706,"id":"chatcmpl-o9vaKGMVSBsGnEaIDV9CqpcQYfBfrYst","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":"tool_calls","index":0,"delta":{}}],"created":1798190710,"id":"chatcmpl-o9vaKGMVSBsGnEaIDV9CqpcQYfBfrYst","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk","timings":{"cache_n":390,"prompt_n":1,"prompt_ms":1175.727,"prompt_per_token_ms":1175.727,"prompt_per_second":0.8505375822788793,"predicted_n":31,"predicted_ms":18001.53,"predicted_per_token_ms":580.6945161290322,"predicted_per_second":1.7220758457753313}}

      data: [DONE]

    means:
      calls: [{name: get_weather, arguments: {city: Paris}, id: x51ZkTUodp5SszpyXMz5fV2vSxaA1agK}]
    headers: {content-type: text/event-stream}
    chunks: 250 351 273 275 274 274 276 273 272 481 14
    delays: 1269.6 8640.3 2244.1 719.6 736.6 559.7 495.9 534.3 449.6 3599.7 0.1
  - request:
      url: http://127.0.0.1:43725/v1/chat/completions
      headers: {accept: "*/*", content-type: application/json}
      body: '{"model":"smol","messages":[{"role":"user","content":"What is the weather in Paris? Use a tool."},{"role":"assistant","content":null,"tool_calls":[{"id":"x51ZkTUodp5SszpyXMz5fV2vSxaA1agK","type":"function","function":{"name":"get_weather","arguments":"{\"city\":\"Paris\"}"}}]},{"role":"tool","tool_call_id":"x51ZkTUodp5SszpyXMz5fV2vSxaA1agK","content":"{\"weather\":\"sunny\",\"celsius\":21}"}],"stream":true,"tools":[{"type":"function","function":{"name":"get_weather","description":"Get the weather in a city.","parameters":{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]}}}],"max_tokens":80,"temperature":0}'
    body: |+
      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798190722,"id":"chatcmpl-qjRxaHql1vEdHaUDGGNSgNuh9IL3mk4H","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"The"}}],"created":1798190722,"id":"chatcmpl-qjRxaHql1vEdHaUDGGNSgNuh9IL3mk4H","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" weather"}}],"created":1798190722,"id":"chatcmpl-qjRxaHql1vEdHaUDGGNSgNuh9IL3mk4H","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" in"}}],"created":1798190723,"id":"chatcmpl-qjRxaHql1vEdHaUDGGNSgNuh9IL3mk4H","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" Paris"}}],"created":1798190723,"id":"chatcmpl-qjRxaHql1vEdHaUDGGNSgNuh9IL3mk4H","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" is"}}],"created":1798190724,"id":"chatcmpl-qjRxaHql1vEdHaUDGGNSgNuh9IL3mk4H","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" sunny"}}],"created":1798190724,"id":"chatcmpl-qjRxaHql1vEdHaUDGGNSgNuh9IL3mk4H","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" and"}}],"created":1798190725,"id":"chatcmpl-qjRxaHql1vEdHaUDGGNSgNuh9IL3mk4H","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" the"}}],"created":1798190725,"id":"chatcmpl-qjRxaHql1vEdHaUDGGNSgNuh9IL3mk4H","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" temperature"}}],"created":1798190725,"id":"chatcmpl-qjRxaHql1vEdHaUDGGNSgNuh9IL3mk4H","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" is"}}],"created":1798190726,"id":"chatcmpl-qjRxaHql1vEdHaUDGGNSgNuh9IL3mk4H","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" "}}],"created":1798190726,"id":"chatcmpl-qjRxaHql1vEdHaUDGGNSgNuh9IL3mk4H","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"2"}}],"created":1798190727,"id":"chatcmpl-qjRxaHql1vEdHaUDGGNSgNuh9IL3mk4H","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"1"}}],"created":1798190727,"id":"chatcmpl-qjRxaHql1vEdHaUDGGNSgNuh9IL3mk4H","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" degrees"}}],"created":1798190728,"id":"chatcmpl-qjRxaHql1vEdHaUDGGNSgNuh9IL3mk4H","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" Celsius"}}],"created":1798190728,"id":"chatcmpl-qjRxaHql1vEdHaUDGGNSgNuh9IL3mk4H","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"."}}],"created":1798190729,"id":"chatcmpl-qjRxaHql1vEdHaUDGGNSgNuh9IL3mk4H","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":"stop","index":0,"delta":{}}],"created":1798190729,"id":"chatcmpl-qjRxaHql1vEdHaUDGGNSgNuh9IL3mk4H","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk","timings":{"cache_n":421,"prompt_n":35,"prompt_ms":11727.464,"prompt_per_token_ms":335.0704,"prompt_per_second":2.984447447461787,"predicted_n":17,"predicted_ms":7584.569,"predicted_per_token_ms":446.15111764705887,"predicted_per_second":2.2413930178497945}}

      data: [DONE]

    means: {say: The weather in Paris is sunny and the temperature is 21 degrees Celsius.}
    headers: {content-type: text/event-stream}
    chunks: 482 237 232 235 232 235 233 233 241 232 230 230 230 237 237 230 477 14
    delays: 11777.5 554.5 460.3 428.8 423.8 406.3 504.8 389.6 467.7 569.5 470.3 463 444.3 490.5 472 489.9 552.1 0.5
