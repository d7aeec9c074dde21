loopcheck: 1
id: responses/encrypted-reasoning/incomplete-when-added
title: The encrypted content is only complete in the done event
tier: spec
fault: reasoning
since: 1
why: >-
  Keeping the item as it was first announced replays content that does not verify.
source: https://github.com/earendil-works/pi/issues/5059
dialects: [openai-responses]
profile: openai
turns:
  - events:
      - data: {type: response.created, sequence_number: 0, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: in_progress, output: [], parallel_tool_calls: true, tool_choice: auto, tools: []}}
      - data: {type: response.output_item.added, sequence_number: 1, output_index: 0, item: {type: reasoning, id: rs_0, summary: [], encrypted_content: c2VhbGVk}}
      - data: {type: response.reasoning_summary_part.added, sequence_number: 2, item_id: rs_0, output_index: 0, summary_index: 0, part: {type: summary_text, text: ""}}
      - data: {type: response.reasoning_summary_text.delta, sequence_number: 3, item_id: rs_0, output_index: 0, summary_index: 0, delta: I need the weather.}
      - data: {type: response.reasoning_summary_text.done, sequence_number: 4, item_id: rs_0, output_index: 0, summary_index: 0, text: I need the weather.}
      - data: {type: response.reasoning_summary_part.done, sequence_number: 5, item_id: rs_0, output_index: 0, summary_index: 0, part: {type: summary_text, text: I need the weather.}}
      - data: {type: response.output_item.done, sequence_number: 6, output_index: 0, item: {type: reasoning, id: rs_0, summary: [{type: summary_text, text: I need the weather.}], encrypted_content: "c2VhbGVkIHRob3VnaHRzLCBhbGwgb2YgdGhlbQ=="}}
      - data: {type: response.output_item.added, sequence_number: 7, output_index: 1, item: {type: function_call, id: fc_a, call_id: call_a, name: get_weather, arguments: "", status: in_progress}}
      - data: {type: response.function_call_arguments.delta, sequence_number: 8, item_id: fc_a, output_index: 1, delta: '{"city":"Oslo"}'}
      - data: {type: response.function_call_arguments.done, sequence_number: 9, item_id: fc_a, output_index: 1, name: get_weather, arguments: '{"city":"Oslo"}'}
      - data: {type: response.output_item.done, sequence_number: 10, output_index: 1, item: {type: function_call, id: fc_a, call_id: call_a, name: get_weather, arguments: '{"city":"Oslo"}', status: completed}}
      - data: {type: response.completed, sequence_number: 11, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: completed, output: [{type: reasoning, id: rs_0, summary: [{type: summary_text, text: I need the weather.}], encrypted_content: "c2VhbGVkIHRob3VnaHRzLCBhbGwgb2YgdGhlbQ=="}, {type: function_call, id: fc_a, call_id: call_a, name: get_weather, arguments: '{"city":"Oslo"}', status: completed}], parallel_tool_calls: true, tool_choice: auto, tools: [], usage: {input_tokens: 20, input_tokens_details: {cached_tokens: 0, cache_write_tokens: 0}, output_tokens: 9, output_tokens_details: {reasoning_tokens: 0}, total_tokens: 29}}}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
