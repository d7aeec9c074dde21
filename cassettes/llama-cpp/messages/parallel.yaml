loopcheck: 1
id: llama-cpp/messages/parallel
title: Two calls from llama.cpp's Messages endpoint
tier: field
fault: field-missing
since: 1
why: >-
  Both blocks are stopped only at the end of the turn, so the second starts while the first is open.
  A loop that keeps one current block loses a call.
source: Recorded from llama.cpp build 9222 with SmolLM2-360M-Instruct
dialects: [anthropic-messages]
prompt: Get the weather in Paris, and also get the weather in Rome. Use a tool.
tools:
  - name: get_weather
    description: Get the weather in a city.
    parameters: {type: object, properties: {city: {type: string}}, required: [city]}
turns:
  - request:
      url: http://127.0.0.1:43725/v1/messages
      headers: {content-type: application/json, anthropic-version: 2023-06-01}
      body: '{"model":"smol","max_tokens":80,"messages":[{"role":"user","content":"Get the weather in Paris, and also get the weather in Rome. Use a tool."}],"stream":true,"tools":[{"name":"get_weather","description":"Get the weather in a city.","input_schema":{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]}}],"tool_choice":{"type":"auto","disable_parallel_tool_use":true},"temperature":0}'
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"chatcmpl-t7V7bN2kxBwylznZDhxcmIcuvM9VW1BI","type":"message","role":"assistant","content":[],"model":"smol","stop_reason":null,"stop_sequence":null,"usage":{"cache_read_input_tokens":397,"input_tokens":1,"output_tokens":0}}}

      event: content_block_start
      data: {"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"1pbCQC9fQIAeQQGs86JZzrQVEHf5KH4l","name":"get_weather"}}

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

      event: content_block_start
      data: {"type":"content_block_start","index":1,"content_block":{"type":"tool_use","id":"GtYXH5FvxXkrBiNrQ6YVdDSXRdocgVy0","name":"get_weather"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"{"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"\""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"city"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"\":"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":" \""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"Rome"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"\""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"}"}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: content_block_stop
      data: {"type":"content_block_stop","index":1}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"tool_use","stop_sequence":null},"usage":{"output_tokens":62}}

      event: message_stop
      data: {"type":"message_stop"}

    means:
      calls:
        - {name: get_weather, arguments: {city: Paris}, id: 1pbCQC9fQIAeQQGs86JZzrQVEHf5KH4l}
        - {name: get_weather, arguments: {city: Rome}, id: GtYXH5FvxXkrBiNrQ6YVdDSXRdocgVy0}
    headers: {content-type: text/event-stream}
    chunks: 293 302 131 133 132 132 134 131 130 302 131 133 132 132 133 131 130 335
    delays: 462.3 5022.3 1613.6 407.7 400.1 463.9 424.1 433.2 396.9 11442.9 2055.3 631.4 454.4 541.6 604.8 615.1 528 4280.1
