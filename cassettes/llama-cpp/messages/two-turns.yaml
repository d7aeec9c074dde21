loopcheck: 1
id: llama-cpp/messages/two-turns
title: A call and its answer from llama.cpp's Messages endpoint
tier: field
fault: field-missing
since: 1
why: >-
  The `tool_use` block starts with no `input` at all. A loop that reads or extends that field raises
  before the arguments come.
source: Recorded from llama.cpp build 9222 with SmolLM2-360M-Instruct
dialects: [anthropic-messages]
prompt: What is the weather in Paris? Use a tool.
tools:
  - name: get_weather
    description: Get the weather in a city.
    parameters: {type: object, properties: {city: {type: string}}, required: [city]}
    returns: '{"weather":"sunny","celsius":21}'
turns:
  - request:
      url: http://127.0.0.1:43725/v1/messages
      headers: {accept: "*/*", content-type: application/json, anthropic-version: 2023-06-01}
      body: '{"model":"smol","max_tokens":80,"messages":[{"role":"user","content":"What is the weather in Paris? Use a tool."}],"stream":true,"tools":[{"name":"get_weather","description":"Get the weather in a city.","input_schema":{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]}}],"temperature":0}'
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"chatcmpl-1SOsgJE5Vc9gK19TUdiBV2CRK5e6adyy","type":"message","role":"assistant","content":[],"model":"smol","stop_reason":null,"stop_sequence":null,"usage":{"cache_read_input_tokens":390,"input_tokens":1,"output_tokens":0}}}

      event: content_block_start
      data: {"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"lZPxWzpweaKpA5DmoPc1h1ChNNPooHK0","name":"get_weather"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"{"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"\""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"city"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"\":"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":" \""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"Paris"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"\""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"}"}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"tool_use","stop_sequence":null},"usage":{"output_tokens":31}}

      event: message_stop
      data: {"type":"message_stop"}

    means:
      calls: [{name: get_weather, arguments: {city: Paris}, id: lZPxWzpweaKpA5DmoPc1h1ChNNPooHK0}]
    headers: {content-type: text/event-stream}
    chunks: 293 302 131 133 132 132 134 131 130 262
    delays: 514.2 5828.5 2240 452.2 460.4 468.7 350.6 443.7 448.1 3138
  - request:
      url: http://127.0.0.1:43725/v1/messages
      headers: {accept: "*/*", content-type: application/json, anthropic-version: 2023-06-01}
      body: '{"model":"smol","max_tokens":80,"messages":[{"role":"user","content":"What is the weather in Paris? Use a tool."},{"role":"assistant","content":[{"type":"tool_use","id":"lZPxWzpweaKpA5DmoPc1h1ChNNPooHK0","name":"get_weather","input":{"city":"Paris"}}]},{"role":"user","content":[{"type":"tool_result","tool_use_id":"lZPxWzpweaKpA5DmoPc1h1ChNNPooHK0","content":"{\"weather\":\"sunny\",\"celsius\":21}"}]}],"stream":true,"tools":[{"name":"get_weather","description":"Get the weather in a city.","input_schema":{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]}}],"temperature":0}'
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"chatcmpl-nDETgi8xAgCx3D4vPwv9ERRfKWmqWx1T","type":"message","role":"assistant","content":[],"model":"smol","stop_reason":null,"stop_sequence":null,"usage":{"cache_read_input_tokens":421,"input_tokens":35,"output_tokens":0}}}

      event: content_block_start
      data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"The"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" weather"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" in"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" Paris"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" is"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" sunny"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" and"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" the"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" temperature"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" is"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" "}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"2"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"1"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" degrees"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" Celsius"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"."}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"end_turn","stop_sequence":null},"usage":{"output_tokens":17}}

      event: message_stop
      data: {"type":"message_stop"}

    means: {say: The weather in Paris is sunny and the temperature is 21 degrees Celsius.}
    headers: {content-type: text/event-stream}
    chunks: 529 123 118 121 118 121 119 119 127 118 116 116 116 123 123 116 262
    delays: 12784.1 545.2 459.8 488.2 452.6 417.4 366.1 524.1 392 364 439.9 380 361.6 382.5 505.9 390.1 324.1
