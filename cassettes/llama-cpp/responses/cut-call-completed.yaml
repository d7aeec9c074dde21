loopcheck: 1
id: llama-cpp/responses/cut-call-completed
title: llama.cpp marks a cut call as completed
tier: hostile
fault: [arguments-truncated, field-missing, event-missing]
since: 1
why: >-
  The token limit cut the arguments, yet both the item and the response say `completed`. Only the
  broken JSON shows that the call must not run.
source: Recorded from llama.cpp build 9222 with SmolLM2-360M-Instruct
dialects: [openai-responses]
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
      url: http://127.0.0.1:43725/v1/responses
      headers: {content-type: application/json}
      body: '{"model":"smol","input":[{"role":"user","content":"Save the note \"The ferry leaves at dawn, so pack the maps, the blue kettle, two coils of rope and the spare lamp tonight. Ask the harbour master about the tide, pay for the mooring, and leave the key under the third pot from the door. If it rains, take the early bus to the coast, buy bread and cheese at the corner shop, and wait for the others by the old stone bridge until noon\". Use a tool."}],"max_output_tokens":32,"stream":true,"tools":[{"type":"function","name":"save_note","description":"Save a note.","parameters":{"type":"object","properties":{"text":{"type":"string"}},"required":["text"]},"strict":false}],"temperature":0}'
    body: |+
      event: response.created
      data: {"type":"response.created","response":{"id":"resp_73Q25qRnjfSoWWYsJsdZAOgKXoA0XXof","object":"response","status":"in_progress"}}

      event: response.in_progress
      data: {"type":"response.in_progress","response":{"id":"resp_73Q25qRnjfSoWWYsJsdZAOgKXoA0XXof","object":"response","status":"in_progress"}}

      event: response.output_item.added
      data: {"type":"response.output_item.added","item":{"arguments":"","call_id":"fc_eRV3CiETnAqdnM4SuRBA18eVeo9DJUXX","name":"save_note","type":"function_call","status":"in_progress"}}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"{","item_id":"fc_eRV3CiETnAqdnM4SuRBA18eVeo9DJUXX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"\"","item_id":"fc_eRV3CiETnAqdnM4SuRBA18eVeo9DJUXX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"text","item_id":"fc_eRV3CiETnAqdnM4SuRBA18eVeo9DJUXX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"\":","item_id":"fc_eRV3CiETnAqdnM4SuRBA18eVeo9DJUXX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":" \"","item_id":"fc_eRV3CiETnAqdnM4SuRBA18eVeo9DJUXX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"The","item_id":"fc_eRV3CiETnAqdnM4SuRBA18eVeo9DJUXX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":" ferry","item_id":"fc_eRV3CiETnAqdnM4SuRBA18eVeo9DJUXX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":" leaves","item_id":"fc_eRV3CiETnAqdnM4SuRBA18eVeo9DJUXX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":" at","item_id":"fc_eRV3CiETnAqdnM4SuRBA18eVeo9DJUXX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":" dawn","item_id":"fc_eRV3CiETnAqdnM4SuRBA18eVeo9DJUXX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":",","item_id":"fc_eRV3CiETnAqdnM4SuRBA18eVeo9DJUXX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":" so","item_id":"fc_eRV3CiETnAqdnM4SuRBA18eVeo9DJUXX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":" pack","item_id":"fc_eRV3CiETnAqdnM4SuRBA18eVeo9DJUXX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":" the","item_id":"fc_eRV3CiETnAqdnM4SuRBA18eVeo9DJUXX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":" maps","item_id":"fc_eRV3CiETnAqdnM4SuRBA18eVeo9DJUXX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":",","item_id":"fc_eRV3CiETnAqdnM4SuRBA18eVeo9DJUXX"}

      event: response.output_item.done
      data: {"type":"response.output_item.done","item":{"type":"function_call","status":"completed","arguments":"{\"text\": \"The ferry leaves at dawn, so pack the maps,","call_id":"fc_eRV3CiETnAqdnM4SuRBA18eVeo9DJUXX","name":"save_note"}}

      event: response.completed
      data: {"type":"response.completed","response":{"id":"resp_73Q25qRnjfSoWWYsJsdZAOgKXoA0XXof","object":"response","created_at":1798190452,"status":"completed","model":"smol","output":[{"type":"function_call","status":"completed","arguments":"{\"text\": \"The ferry leaves at dawn, so pack the maps,","call_id":"fc_eRV3CiETnAqdnM4SuRBA18eVeo9DJUXX","name":"save_note"}],"usage":{"input_tokens":470,"output_tokens":32,"total_tokens":502,"input_tokens_details":{"cached_tokens":0}}}}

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
          id: fc_eRV3CiETnAqdnM4SuRBA18eVeo9DJUXX
          run: never
    headers: {content-type: text/event-stream}
    chunks: 328 379 164 166 165 165 165 168 169 165 167 163 165 167 166 167 163 774
    delays: 27919.9 8525.5 2695.8 732 635.1 628.6 546.3 493 605.1 576.9 523 445.5 615.3 775.2 749 683 920.8 11.4
