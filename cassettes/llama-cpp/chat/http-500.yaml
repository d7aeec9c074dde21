loopcheck: 1
id: llama-cpp/chat/http-500
title: llama.cpp answers 500 to a history that it cannot parse
tier: hostile
fault: error-status
since: 1
why: >-
  The fault was the client's (arguments that were not JSON), but the status invites a retry, which
  fails in the same way. The loop must stop and say so.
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
      body: '{"model":"smol","messages":[{"role":"user","content":"What is the weather in Paris? Use a tool."},{"role":"assistant","content":null,"tool_calls":[{"id":"call00001","type":"function","function":{"name":"get_weather","arguments":"{\"city\": \"Par"}}]},{"role":"tool","tool_call_id":"call00001","content":"{\"weather\": \"sunny\", \"celsius\": 21}"}],"stream":true,"tools":[{"type":"function","function":{"name":"get_weather","description":"Get the weather in a city.","parameters":{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]}}}],"max_tokens":1024,"temperature":0}'
    body: '{"error":{"code":500,"message":"Failed to parse tool call arguments as JSON: [json.exception.parse_error.101] parse error at line 1, column 14: syntax error while parsing value - invalid string: missing closing quote; last read: ''\"Par''","type":"server_error"}}'
    means: {fails: true}
    status: 500
    headers: {content-type: "application/json; charset=utf-8"}
    chunks: "261"
    delays: "11.5"
