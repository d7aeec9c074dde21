loopcheck: 1
id: responses/server-tool/beside-a-call
title: A search by the server, then a call for the loop
tier: spec
fault: server-tool
since: 3
why: >-
  The first call is at output index 1, and only it may get an output.
source: https://platform.openai.com/docs/api-reference/responses-streaming
dialects: [openai-responses]
server_tools:
  - {type: web_search}
turns:
  - events:
      - data: {type: response.created, sequence_number: 0, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: in_progress, output: [], parallel_tool_calls: true, tool_choice: auto, tools: []}}
      - data: {type: response.output_item.added, sequence_number: 1, output_index: 0, item: {type: web_search_call, id: ws_a, status: in_progress, action: {type: search, query: tide tables}}}
      - data: {type: response.web_search_call.in_progress, sequence_number: 2, item_id: ws_a, output_index: 0}
      - data: {type: response.web_search_call.searching, sequence_number: 3, item_id: ws_a, output_index: 0}
      - data: {type: response.web_search_call.completed, sequence_number: 4, item_id: ws_a, output_index: 0}
      - data: {type: response.output_item.done, sequence_number: 5, output_index: 0, item: {type: web_search_call, id: ws_a, status: completed, action: {type: search, query: tide tables}}}
      - data: {type: response.output_item.added, sequence_number: 6, output_index: 1, item: {type: function_call, id: fc_a, call_id: call_a, name: get_weather, arguments: "", status: in_progress}}
      - data: {type: response.function_call_arguments.delta, sequence_number: 7, item_id: fc_a, output_index: 1, delta: '{"city":'}
      - data: {type: response.function_call_arguments.delta, sequence_number: 8, item_id: fc_a, output_index: 1, delta: '"Oslo"}'}
      - data: {type: response.function_call_arguments.done, sequence_number: 9, item_id: fc_a, output_index: 1, name: get_weather, arguments: '{"city":"Oslo"}'}
      - data: {type: response.output_item.done, sequence_number: 10, output_index: 1, item: {type: function_call, id: fc_a, call_id: call_a, name: get_weather, arguments: '{"city":"Oslo"}', status: completed}}
      - data: {type: response.completed, sequence_number: 11, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: completed, output: [{type: web_search_call, id: ws_a, status: completed, action: {type: search, query: tide tables}}, {type: function_call, id: fc_a, call_id: call_a, name: get_weather, arguments: '{"city":"Oslo"}', status: completed}], parallel_tool_calls: true, tool_choice: auto, tools: [], usage: {input_tokens: 20, input_tokens_details: {cached_tokens: 0, cache_write_tokens: 0}, output_tokens: 9, output_tokens_details: {reasoning_tokens: 0}, total_tokens: 29}}}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
