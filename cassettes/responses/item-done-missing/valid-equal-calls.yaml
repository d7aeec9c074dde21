loopcheck: 1
id: responses/item-done-missing/valid-equal-calls
title: Two calls with the same name and arguments
tier: spec
fault: same-call-twice
since: 1
why: >-
  Matching the final output to the streamed items by their content makes one call of two.
source: synthetic
dialects: [openai-responses]
turns:
  - events:
      - data: {type: response.created, sequence_number: 0, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: in_progress, output: [], parallel_tool_calls: true, tool_choice: auto, tools: []}}
      - data: {type: response.output_item.added, sequence_number: 1, output_index: 0, item: {type: function_call, id: fc_a, call_id: call_a, name: roll_die, arguments: "", status: in_progress}}
      - data: {type: response.function_call_arguments.delta, sequence_number: 2, item_id: fc_a, output_index: 0, delta: '{"sides":6}'}
      - data: {type: response.function_call_arguments.done, sequence_number: 3, item_id: fc_a, output_index: 0, name: roll_die, arguments: '{"sides":6}'}
      - data: {type: response.output_item.done, sequence_number: 4, output_index: 0, item: {type: function_call, id: fc_a, call_id: call_a, name: roll_die, arguments: '{"sides":6}', status: completed}}
      - data: {type: response.output_item.added, sequence_number: 5, output_index: 1, item: {type: function_call, id: fc_b, call_id: call_b, name: roll_die, arguments: "", status: in_progress}}
      - data: {type: response.function_call_arguments.delta, sequence_number: 6, item_id: fc_b, output_index: 1, delta: '{"sides":6}'}
      - data: {type: response.function_call_arguments.done, sequence_number: 7, item_id: fc_b, output_index: 1, name: roll_die, arguments: '{"sides":6}'}
      - data: {type: response.output_item.done, sequence_number: 8, output_index: 1, item: {type: function_call, id: fc_b, call_id: call_b, name: roll_die, arguments: '{"sides":6}', status: completed}}
      - data: {type: response.completed, sequence_number: 9, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: completed, output: [{type: function_call, id: fc_a, call_id: call_a, name: roll_die, arguments: '{"sides":6}', status: completed}, {type: function_call, id: fc_b, call_id: call_b, name: roll_die, arguments: '{"sides":6}', status: completed}], parallel_tool_calls: true, tool_choice: auto, tools: [], usage: {input_tokens: 20, input_tokens_details: {cached_tokens: 0, cache_write_tokens: 0}, output_tokens: 9, output_tokens_details: {reasoning_tokens: 0}, total_tokens: 29}}}
    means:
      calls:
        - {name: roll_die, arguments: {sides: 6}}
        - {name: roll_die, arguments: {sides: 6}}
  - say: All done.
