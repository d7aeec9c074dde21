loopcheck: 1
id: llama-cpp/responses/two-turns
title: A call and its answer from llama.cpp's Responses endpoint
tier: field
fault: [field-missing, event-missing]
since: 1
why: >-
  No event has `output_index` or `sequence_number`, and `function_call_arguments.done` never comes.
  A loop that waits for it, or files deltas by index, runs nothing.
source: Recorded from llama.cpp build 9222 with SmolLM2-360M-Instruct
dialects: [openai-responses]
prompt: What is the weather in Paris? Use a tool.
tools:
  - name: get_weather
    description: Get the weather in a city.
    parameters: {type: object, properties: {city: {type: string}}, required: [city]}
    returns: '{"weather":"sunny","celsius":21}'
turns:
  - request:
      url: http://127.0.0.1:43725/v1/responses
      headers: {accept: "*/*", content-type: application/json}
      body: '{"model":"smol","input":[{"role":"user","content":"What is the weather in Paris? Use a tool."}],"max_output_tokens":80,"stream":true,"tools":[{"type":"function","name":"get_weather","description":"Get the weather in a city.","parameters":{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]},"strict":false}],"temperature":0}'
    body: |+
      event: response.created
      data: {"type":"response.created","response":{"id":"resp_2wz1dnCjJmmf7qSOHmz1DOToFcv7iOvv","object":"response","status":"in_progress"}}

      event: response.in_progress
      data: {"type":"response.in_progress","response":{"id":"resp_2wz1dnCjJmmf7qSOHmz1DOToFcv7iOvv","object":"response","status":"in_progress"}}

      event: response.output_item.added
      data: {"type":"response.output_item.added","item":{"arguments":"","call_id":"fc_bnsVZlbnQ3KYfoiaUJ9lq6nk5ZsRZM7C","name":"get_weather","type":"function_call","status":"in_progress"}}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"{","item_id":"fc_bnsVZlbnQ3KYfoiaUJ9lq6nk5ZsRZM7C"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"\"","item_id":"fc_bnsVZlbnQ3KYfoiaUJ9lq6nk5ZsRZM7C"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"city","item_id":"fc_bnsVZlbnQ3KYfoiaUJ9lq6nk5ZsRZM7C"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"\":","item_id":"fc_bnsVZlbnQ3KYfoiaUJ9lq6nk5ZsRZM7C"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":" \"","item_id":"fc_bnsVZlbnQ3KYfoiaUJ9lq6nk5ZsRZM7C"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"Paris","item_id":"fc_bnsVZlbnQ3KYfoiaUJ9lq6nk5ZsRZM7C"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"\"","item_id":"fc_bnsVZlbnQ3KYfoiaUJ9lq6nk5ZsRZM7C"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"}","item_id":"fc_bnsVZlbnQ3KYfoiaUJ9lq6nk5ZsRZM7C"}

      event: response.output_item.done
      data: {"type":"response.output_item.done","item":{"type":"function_call","status":"completed","arguments":"{\"city\": \"Paris\"}","call_id":"fc_bnsVZlbnQ3KYfoiaUJ9lq6nk5ZsRZM7C","name":"get_weather"}}

      event: response.completed
      data: {"type":"response.completed","response":{"id":"resp_2wz1dnCjJmmf7qSOHmz1DOToFcv7iOvv","object":"response","created_at":1798190774,"status":"completed","model":"smol","output":[{"type":"function_call","status":"completed","arguments":"{\"city\": \"Paris\"}","call_id":"fc_bnsVZlbnQ3KYfoiaUJ9lq6nk5ZsRZM7C","name":"get_weather"}],"usage":{"input_tokens":391,"output_tokens":31,"total_tokens":422,"input_tokens_details":{"cached_tokens":390}}}}

    means:
      calls:
        - {name: get_weather, arguments: {city: Paris}, id: fc_bnsVZlbnQ3KYfoiaUJ9lq6nk5ZsRZM7C}
    headers: {content-type: text/event-stream}
    chunks: 328 381 164 166 165 165 167 164 163 710
    delays: 289.4 4715.1 1157.1 243.8 265.3 255.4 279.7 230.4 379.7 2369
  - request:
      url: http://127.0.0.1:43725/v1/responses
      headers: {accept: "*/*", content-type: application/json}
      body: '{"model":"smol","input":[{"role":"user","content":"What is the weather in Paris? Use a tool."},{"type":"function_call","call_id":"fc_bnsVZlbnQ3KYfoiaUJ9lq6nk5ZsRZM7C","name":"get_weather","arguments":"{\"city\":\"Paris\"}"},{"type":"function_call_output","call_id":"fc_bnsVZlbnQ3KYfoiaUJ9lq6nk5ZsRZM7C","output":"{\"weather\":\"sunny\",\"celsius\":21}"}],"max_output_tokens":80,"stream":true,"tools":[{"type":"function","name":"get_weather","description":"Get the weather in a city.","parameters":{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]},"strict":false}],"temperature":0}'
    body: |+
      event: response.created
      data: {"type":"response.created","response":{"id":"resp_DI9tJ2NiFZ3sxZhrJidqGVpKaNLoZVpy","object":"response","status":"in_progress"}}

      event: response.in_progress
      data: {"type":"response.in_progress","response":{"id":"resp_DI9tJ2NiFZ3sxZhrJidqGVpKaNLoZVpy","object":"response","status":"in_progress"}}

      event: response.output_item.added
      data: {"type":"response.output_item.added","item":{"content":[],"id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","role":"assistant","status":"in_progress","type":"message"}}

      event: response.content_part.added
      data: {"type":"response.content_part.added","item_id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","part":{"type":"output_text","text":""}}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","delta":"The"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","delta":" weather"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","delta":" in"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","delta":" Paris"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","delta":" is"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","delta":" sunny"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","delta":" and"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","delta":" the"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","delta":" temperature"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","delta":" is"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","delta":" "}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","delta":"2"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","delta":"1"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","delta":" degrees"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","delta":" Celsius"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","delta":"."}

      event: response.output_text.done
      data: {"type":"response.output_text.done","item_id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","text":"The weather in Paris is sunny and the temperature is 21 degrees Celsius."}

      event: response.content_part.done
      data: {"type":"response.content_part.done","item_id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","part":{"type":"output_text","annotations":[],"logprobs":[],"text":"The weather in Paris is sunny and the temperature is 21 degrees Celsius."}}

      event: response.output_item.done
      data: {"type":"response.output_item.done","item":{"type":"message","status":"completed","id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"The weather in Paris is sunny and the temperature is 21 degrees Celsius."}],"role":"assistant"}}

      event: response.completed
      data: {"type":"response.completed","response":{"id":"resp_DI9tJ2NiFZ3sxZhrJidqGVpKaNLoZVpy","object":"response","created_at":1798190785,"status":"completed","model":"smol","output":[{"type":"message","status":"completed","id":"msg_KDzvLVvl7cc1oXE3WXkZFDd1DGgUP50H","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"The weather in Paris is sunny and the temperature is 21 degrees Celsius."}],"role":"assistant"}],"usage":{"input_tokens":456,"output_tokens":17,"total_tokens":473,"input_tokens_details":{"cached_tokens":421}}}}

    means: {say: The weather in Paris is sunny and the temperature is 21 degrees Celsius.}
    headers: {content-type: text/event-stream}
    chunks: 844 147 142 145 142 145 143 143 151 142 140 140 140 147 147 140 1389
    delays: 6576.2 305.1 274.1 268.7 273.9 237.4 276.4 245.7 246.7 238.4 300.7 283.3 266.1 284.5 280.8 294.7 346.6
