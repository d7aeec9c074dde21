loopcheck: 1
id: llama-cpp/responses/http-500
title: llama.cpp's Responses endpoint answers 500
tier: hostile
fault: error-status
since: 1
why: >-
  A request for a stream gets a JSON error whose `code` is a number, and no `response.failed`. A
  loop that reads only events ends with an empty success.
source: Recorded from llama.cpp build 9222 with SmolLM2-360M-Instruct
dialects: [openai-responses]
prompt: What is the weather in Paris? Use a tool.
tools:
  - name: get_weather
    description: Get the weather in a city.
    parameters: {type: object, properties: {city: {type: string}}, required: [city]}
turns:
  - request:
      url: http://127.0.0.1:43725/v1/responses
      headers: {content-type: application/json}
      body: '{"model":"smol","input":[{"role":"user","content":"What is the weather in Paris? Use a tool."},{"type":"function_call","call_id":"call00001","name":"get_weather","arguments":"{\"city\": \"Par"},{"type":"function_call_output","call_id":"call00001","output":"{\"weather\": \"sunny\", \"celsius\": 21}"}],"max_output_tokens":80,"stream":true,"tools":[{"type":"function","name":"get_weather","description":"Get the weather in a city.","parameters":{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]},"strict":false}],"temperature":0}'
    body: '{"error":{"code":500,"message":"Failed to parse tool call arguments as JSON: [json.exception.parse_error.101] parse error at line 1, column 14: syntax error while parsing value - invalid string: missing closing quote; last read: ''\"Par''","type":"server_error"}}'
    means: {fails: true}
    status: 500
    headers: {content-type: "application/json; charset=utf-8"}
    chunks: "261"
    delays: "16.9"
