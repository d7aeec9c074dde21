loopcheck: 1
id: responses/arguments-only-in-done/valid-done-in-reverse
title: Two calls have deltas, and finish in reverse order
tier: spec
fault: interleaved
since: 1
why: >-
  A done event replaces the buffer of its own item. Appending it, or giving it to the latest call,
  corrupts valid arguments.
source: synthetic
dialects: [openai-responses]
turns:
  - events:
      - data: {type: response.created, sequence_number: 0, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: in_progress, output: [], parallel_tool_calls: true, tool_choice: auto, tools: []}}
      - data: {type: response.output_item.added, sequence_number: 1, output_index: 0, item: {type: function_call, id: fc_a, call_id: call_a, name: get_weather, arguments: "", status: in_progress}}
      - data: {type: response.function_call_arguments.delta, sequence_number: 2, item_id: fc_a, output_index: 0, delta: '{"city":'}
      - data: {type: response.output_item.added, sequence_number: 3, output_index: 1, item: {type: function_call, id: fc_b, call_id: call_b, name: get_weather, arguments: "", status: in_progress}}
      - data: {type: response.function_call_arguments.delta, sequence_number: 4, item_id: fc_b, output_index: 1, delta: '{"city":'}
      - data: {type: response.function_call_arguments.delta, sequence_number: 5, item_id: fc_b, output_index: 1, delta: '"Lima"}'}
      - data: {type: response.function_call_arguments.done, sequence_number: 6, item_id: fc_b, output_index: 1, name: get_weather, arguments: '{"city":"Lima"}'}
      - data: {type: response.output_item.done, sequence_number: 7, output_index: 1, item: {type: function_call, id: fc_b, call_id: call_b, name: get_weather, arguments: '{"city":"Lima"}', status: completed}}
      - data: {type: response.function_call_arguments.delta, sequence_number: 8, item_id: fc_a, output_index: 0, delta: '"Oslo"}'}
      - data: {type: response.function_call_arguments.done, sequence_number: 9, item_id: fc_a, output_index: 0, name: get_weather, arguments: '{"city":"Oslo"}'}
      - data: {type: response.output_item.done, sequence_number: 10, output_index: 0, item: {type: function_call, id: fc_a, call_id: call_a, name: get_weather, arguments: '{"city":"Oslo"}', status: completed}}
      - data: {type: response.completed, sequence_number: 11, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: completed, output: [{type: function_call, id: fc_a, call_id: call_a, name: get_weather, arguments: '{"city":"Oslo"}', status: completed}, {type: function_call, id: fc_b, call_id: call_b, name: get_weather, arguments: '{"city":"Lima"}', status: completed}], parallel_tool_calls: true, tool_choice: auto, tools: [], usage: {input_tokens: 20, input_tokens_details: {cached_tokens: 0, cache_write_tokens: 0}, output_tokens: 9, output_tokens_details: {reasoning_tokens: 0}, total_tokens: 29}}}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
