loopcheck: 1
id: responses/item-done-missing/completed
title: Only response.completed has the whole call
tier: field
fault: [event-missing, arguments-mismatch]
since: 1
why: >-
  The deltas stop part-way and the item is never finished. The final output is the only sound
  copy.
source: https://github.com/anomalyco/opencode/pull/44893
dialects: [openai-responses]
turns:
  - events:
      - data: {type: response.created, sequence_number: 0, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: in_progress, output: [], parallel_tool_calls: true, tool_choice: auto, tools: []}}
      - data: {type: response.output_item.added, sequence_number: 1, output_index: 0, item: {type: function_call, id: fc_a, call_id: call_a, name: get_weather, arguments: "", status: in_progress}}
      - data: {type: response.function_call_arguments.delta, sequence_number: 2, item_id: fc_a, output_index: 0, delta: '{"city":'}
      - data: {type: response.completed, sequence_number: 3, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: completed, output: [{type: function_call, id: fc_a, call_id: call_a, name: get_weather, arguments: '{"city":"Oslo"}', status: completed}], parallel_tool_calls: true, tool_choice: auto, tools: [], usage: {input_tokens: 20, input_tokens_details: {cached_tokens: 0, cache_write_tokens: 0}, output_tokens: 9, output_tokens_details: {reasoning_tokens: 0}, total_tokens: 29}}}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
