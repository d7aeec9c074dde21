loopcheck: 1
id: llama-cpp/messages/cut-call
title: llama.cpp stops a block that the token limit cut
tier: hostile
fault: [call-cut, field-missing]
since: 1
why: "`content_block_stop` comes as if the call were whole, and `max_tokens` only after it. A loop that runs a call when its block stops has half a note."
source: Recorded from llama.cpp build 9222 with SmolLM2-360M-Instruct
dialects: [anthropic-messages]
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
      url: http://127.0.0.1:41761/v1/messages
      headers: {content-type: application/json, anthropic-version: 2023-06-01}
      body: '{"model":"smol","max_tokens":32,"messages":[{"role":"user","content":"Save the note \"The ferry leaves at dawn, so pack the maps, the blue kettle, two coils of rope and the spare lamp tonight. Ask the harbour master about the tide, pay for the mooring, and leave the key under the third pot from the door. If it rains, take the early bus to the coast, buy bread and cheese at the corner shop, and wait for the others by the old stone bridge until noon\". Use a tool."}],"stream":true,"tools":[{"name":"save_note","description":"Save a note.","input_schema":{"type":"object","properties":{"text":{"type":"string"}},"required":["text"]}}],"temperature":0}'
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"chatcmpl-lrnXbgW6O21E6LZBWwTJ2JiHn9zwcCED","type":"message","role":"assistant","content":[],"model":"smol","stop_reason":null,"stop_sequence":null,"usage":{"cache_read_input_tokens":469,"input_tokens":1,"output_tokens":0}}}

      event: content_block_start
      data: {"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"3ThKAh78EG2GkDY6J1CuNJP54uI8bx9a","name":"save_note"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"{"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"\""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"text"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"\":"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":" \""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"The"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":" ferry"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":" leaves"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":" at"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":" dawn"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":","}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":" so"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":" pack"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":" the"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":" maps"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":","}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"max_tokens","stop_sequence":null},"usage":{"output_tokens":32}}

      event: message_stop
      data: {"type":"message_stop"}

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
          id: 3ThKAh78EG2GkDY6J1CuNJP54uI8bx9a
          run: never
    headers: {content-type: text/event-stream}
    chunks: 293 300 131 133 132 132 132 135 136 132 134 130 132 134 133 134 130 264
    delays: 2395.8 40451.2 18958 10654.4 7677.4 3854.6 6781.5 5126.8 2355.6 5605.4 5664.5 4321.2 1106.9 783.7 896.2 702.1 925.4 0.4
