loopcheck: 1
id: responses/item-id-rotates/reasoning-and-call
title: Item ids change within a reasoning item and a call
tier: field
fault: id-changed
since: 1
why: >-
  Only output_index ties the events together, and only call_id ties the result to the call.
source: https://github.com/vercel/ai/pull/18548
dialects: [openai-responses]
turns:
  - events:
      - data: {type: response.created, sequence_number: 0, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: in_progress, output: [], parallel_tool_calls: true, tool_choice: auto, tools: []}}
      - data: {type: response.output_item.added, sequence_number: 1, output_index: 0, item: {type: reasoning, id: rs_01, summary: []}}
      - data: {type: response.reasoning_summary_part.added, sequence_number: 2, item_id: rs_02, output_index: 0, summary_index: 0, part: {type: summary_text, text: ""}}
      - data: {type: response.reasoning_summary_text.delta, sequence_number: 3, item_id: rs_03, output_index: 0, summary_index: 0, delta: I need the weather.}
      - data: {type: response.reasoning_summary_text.done, sequence_number: 4, item_id: rs_04, output_index: 0, summary_index: 0, text: I need the weather.}
      - data: {type: response.reasoning_summary_part.done, sequence_number: 5, item_id: rs_05, output_index: 0, summary_index: 0, part: {type: summary_text, text: I need the weather.}}
      - data: {type: response.output_item.done, sequence_number: 6, output_index: 0, item: {type: reasoning, id: rs_06, summary: [{type: summary_text, text: I need the weather.}], encrypted_content: c2VhbGVk}}
      - data: {type: response.output_item.added, sequence_number: 7, output_index: 1, item: {type: function_call, id: fc_07, call_id: call_a, name: get_weather, arguments: "", status: in_progress}}
      - data: {type: response.function_call_arguments.delta, sequence_number: 8, item_id: fc_08, output_index: 1, delta: '{"city":'}
      - data: {type: response.function_call_arguments.delta, sequence_number: 9, item_id: fc_09, output_index: 1, delta: '"Oslo"}'}
      - data: {type: response.function_call_arguments.done, sequence_number: 10, item_id: fc_10, output_index: 1, name: get_weather, arguments: '{"city":"Oslo"}'}
      - data: {type: response.output_item.done, sequence_number: 11, output_index: 1, item: {type: function_call, id: fc_11, call_id: call_a, name: get_weather, arguments: '{"city":"Oslo"}', status: completed}}
      - data: {type: response.completed, sequence_number: 12, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: completed, output: [{type: reasoning, id: rs_12, summary: [{type: summary_text, text: I need the weather.}], encrypted_content: c2VhbGVk}, {type: function_call, id: fc_12, call_id: call_a, name: get_weather, arguments: '{"city":"Oslo"}', status: completed}], parallel_tool_calls: true, tool_choice: auto, tools: [], usage: {input_tokens: 20, input_tokens_details: {cached_tokens: 0, cache_write_tokens: 0}, output_tokens: 9, output_tokens_details: {reasoning_tokens: 0}, total_tokens: 29}}}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
