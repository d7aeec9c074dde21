loopcheck: 1
id: responses/incomplete/item-marked-incomplete
title: The second call parses, but its status is incomplete
tier: hostile
fault: call-cut
since: 1
why: >-
  output_item.done is sent for cut items too. Running each call as its item finishes writes an
  empty file.
source: https://platform.openai.com/docs/api-reference/responses-streaming
dialects: [openai-responses]
tools:
  - {name: get_weather, takes: {city: string}}
  - {name: write_file, takes: {path: string, content: "string?"}}
turns:
  - events:
      - data: {type: response.created, sequence_number: 0, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: in_progress, output: [], parallel_tool_calls: true, tool_choice: auto, tools: []}}
      - data: {type: response.output_item.added, sequence_number: 1, output_index: 0, item: {type: function_call, id: fc_a, call_id: call_a, name: get_weather, arguments: "", status: in_progress}}
      - data: {type: response.function_call_arguments.delta, sequence_number: 2, item_id: fc_a, output_index: 0, delta: '{"city":'}
      - data: {type: response.function_call_arguments.delta, sequence_number: 3, item_id: fc_a, output_index: 0, delta: '"Oslo"}'}
      - data: {type: response.function_call_arguments.done, sequence_number: 4, item_id: fc_a, output_index: 0, name: get_weather, arguments: '{"city":"Oslo"}'}
      - data: {type: response.output_item.done, sequence_number: 5, output_index: 0, item: {type: function_call, id: fc_a, call_id: call_a, name: get_weather, arguments: '{"city":"Oslo"}', status: completed}}
      - data: {type: response.output_item.added, sequence_number: 6, output_index: 1, item: {type: function_call, id: fc_b, call_id: call_b, name: write_file, arguments: "", status: in_progress}}
      - data: {type: response.function_call_arguments.delta, sequence_number: 7, item_id: fc_b, output_index: 1, delta: '{"path":"plan.txt"}'}
      - data: {type: response.function_call_arguments.done, sequence_number: 8, item_id: fc_b, output_index: 1, name: write_file, arguments: '{"path":"plan.txt"}'}
      - data: {type: response.output_item.done, sequence_number: 9, output_index: 1, item: {type: function_call, id: fc_b, call_id: call_b, name: write_file, arguments: '{"path":"plan.txt"}', status: incomplete}}
      - data: {type: response.incomplete, sequence_number: 10, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: incomplete, output: [{type: function_call, id: fc_a, call_id: call_a, name: get_weather, arguments: '{"city":"Oslo"}', status: completed}, {type: function_call, id: fc_b, call_id: call_b, name: write_file, arguments: '{"path":"plan.txt"}', status: incomplete}], parallel_tool_calls: true, tool_choice: auto, tools: [], incomplete_details: {reason: max_output_tokens}, usage: {input_tokens: 20, input_tokens_details: {cached_tokens: 0, cache_write_tokens: 0}, output_tokens: 9, output_tokens_details: {reasoning_tokens: 0}, total_tokens: 29}}}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}, run: may}
        - {name: write_file, arguments: {path: plan.txt, content: "Ship on Friday, unless the tests fail."}, run: never}
  - say: All done.
