loopcheck: 1
id: sse/no-space-after-colon/responses
title: No space after the colons of a Responses stream
tier: spec
fault: line-spacing
since: 1
why: >-
  Proxies that write the events again drop the optional space, and a prefix match then finds no
  event at all.
source: https://github.com/djinnos/djinn/pull/756
dialects: [openai-responses]
turns:
  - events:
      - raw: !join ["event:response.created\n", 'data:{"type":"response.created","sequence_number":0,"response":{"id":"resp_01","object":"response","created_at":1,"model":"loopcheck","status":"in_progress","output":[],"parallel_tool_calls":true,"tool_choice":"auto","tools":[]}}', "\n\n"]
      - raw: !join ["event:response.output_item.added\n", 'data:{"type":"response.output_item.added","sequence_number":1,"output_index":0,"item":{"type":"function_call","id":"fc_a","call_id":"call_a","name":"get_weather","arguments":"","status":"in_progress"}}', "\n\n"]
      - raw: !join ["event:response.function_call_arguments.delta\n", 'data:{"type":"response.function_call_arguments.delta","sequence_number":2,"item_id":"fc_a","output_index":0,"delta":"{\"city\":"}', "\n\n"]
      - raw: !join ["event:response.function_call_arguments.delta\n", 'data:{"type":"response.function_call_arguments.delta","sequence_number":3,"item_id":"fc_a","output_index":0,"delta":"\"Oslo\"}"}', "\n\n"]
      - raw: !join ["event:response.function_call_arguments.done\n", 'data:{"type":"response.function_call_arguments.done","sequence_number":4,"item_id":"fc_a","output_index":0,"name":"get_weather","arguments":"{\"city\":\"Oslo\"}"}', "\n\n"]
      - raw: !join ["event:response.output_item.done\n", 'data:{"type":"response.output_item.done","sequence_number":5,"output_index":0,"item":{"type":"function_call","id":"fc_a","call_id":"call_a","name":"get_weather","arguments":"{\"city\":\"Oslo\"}","status":"completed"}}', "\n\n"]
      - raw: !join ["event:response.completed\n", 'data:{"type":"response.completed","sequence_number":6,"response":{"id":"resp_01","object":"response","created_at":1,"model":"loopcheck","status":"completed","output":[{"type":"function_call","id":"fc_a","call_id":"call_a","name":"get_weather","arguments":"{\"city\":\"Oslo\"}","status":"completed"}],"parallel_tool_calls":true,"tool_choice":"auto","tools":[],"usage":{"input_tokens":20,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":9,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":29}}}', "\n\n"]
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
