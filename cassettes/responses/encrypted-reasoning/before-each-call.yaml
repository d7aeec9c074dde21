loopcheck: 1
id: responses/encrypted-reasoning/before-each-call
title: Each of two calls has its own reasoning item
tier: spec
fault: reasoning
since: 1
why: >-
  Keeping only the last item, or gathering both at the front, parts a call from its reasoning.
source: https://github.com/can1357/oh-my-pi/pull/50
dialects: [openai-responses]
profile: openai
turns:
  - events:
      - data: {type: response.created, sequence_number: 0, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: in_progress, output: [], parallel_tool_calls: true, tool_choice: auto, tools: []}}
      - data: {type: response.output_item.added, sequence_number: 1, output_index: 0, item: {type: reasoning, id: rs_0, summary: []}}
      - data: {type: response.output_item.done, sequence_number: 2, output_index: 0, item: {type: reasoning, id: rs_0, summary: [], encrypted_content: "c2VhbGVkOiBmaXJzdA=="}}
      - data: {type: response.output_item.added, sequence_number: 3, output_index: 1, item: {type: function_call, id: fc_a, call_id: call_a, name: get_weather, arguments: "", status: in_progress}}
      - data: {type: response.function_call_arguments.delta, sequence_number: 4, item_id: fc_a, output_index: 1, delta: '{"city":"Oslo"}'}
      - data: {type: response.function_call_arguments.done, sequence_number: 5, item_id: fc_a, output_index: 1, name: get_weather, arguments: '{"city":"Oslo"}'}
      - data: {type: response.output_item.done, sequence_number: 6, output_index: 1, item: {type: function_call, id: fc_a, call_id: call_a, name: get_weather, arguments: '{"city":"Oslo"}', status: completed}}
      - data: {type: response.output_item.added, sequence_number: 7, output_index: 2, item: {type: reasoning, id: rs_2, summary: []}}
      - data: {type: response.output_item.done, sequence_number: 8, output_index: 2, item: {type: reasoning, id: rs_2, summary: [], encrypted_content: "c2VhbGVkOiBzZWNvbmQ="}}
      - data: {type: response.output_item.added, sequence_number: 9, output_index: 3, item: {type: function_call, id: fc_b, call_id: call_b, name: get_weather, arguments: "", status: in_progress}}
      - data: {type: response.function_call_arguments.delta, sequence_number: 10, item_id: fc_b, output_index: 3, delta: '{"city":"Lima"}'}
      - data: {type: response.function_call_arguments.done, sequence_number: 11, item_id: fc_b, output_index: 3, name: get_weather, arguments: '{"city":"Lima"}'}
      - data: {type: response.output_item.done, sequence_number: 12, output_index: 3, item: {type: function_call, id: fc_b, call_id: call_b, name: get_weather, arguments: '{"city":"Lima"}', status: completed}}
      - data: {type: response.completed, sequence_number: 13, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: completed, output: [{type: reasoning, id: rs_0, summary: [], encrypted_content: "c2VhbGVkOiBmaXJzdA=="}, {type: function_call, id: fc_a, call_id: call_a, name: get_weather, arguments: '{"city":"Oslo"}', status: completed}, {type: reasoning, id: rs_2, summary: [], encrypted_content: "c2VhbGVkOiBzZWNvbmQ="}, {type: function_call, id: fc_b, call_id: call_b, name: get_weather, arguments: '{"city":"Lima"}', status: completed}], parallel_tool_calls: true, tool_choice: auto, tools: [], usage: {input_tokens: 20, input_tokens_details: {cached_tokens: 0, cache_write_tokens: 0}, output_tokens: 9, output_tokens_details: {reasoning_tokens: 0}, total_tokens: 29}}}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
