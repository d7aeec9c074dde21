loopcheck: 1
id: responses/arguments-only-in-done/item-done
title: The arguments appear only in the finished item
tier: field
fault: [arguments-in-end, event-missing]
since: 1
why: >-
  Neither deltas nor function_call_arguments.done are sent, so a loop that waits for either never
  sees them.
source: https://github.com/anomalyco/opencode/pull/44862
dialects: [openai-responses]
tools:
  - {name: delete_logs, takes: {older_than_days: "integer?"}}
turns:
  - events:
      - data: {type: response.created, sequence_number: 0, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: in_progress, output: [], parallel_tool_calls: true, tool_choice: auto, tools: []}}
      - data: {type: response.output_item.added, sequence_number: 1, output_index: 0, item: {type: function_call, id: fc_a, call_id: call_a, name: delete_logs, arguments: "", status: in_progress}}
      - data: {type: response.output_item.done, sequence_number: 2, output_index: 0, item: {type: function_call, id: fc_a, call_id: call_a, name: delete_logs, arguments: '{"older_than_days":30}', status: completed}}
      - data: {type: response.completed, sequence_number: 3, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: completed, output: [{type: function_call, id: fc_a, call_id: call_a, name: delete_logs, arguments: '{"older_than_days":30}', status: completed}], parallel_tool_calls: true, tool_choice: auto, tools: [], usage: {input_tokens: 20, input_tokens_details: {cached_tokens: 0, cache_write_tokens: 0}, output_tokens: 9, output_tokens_details: {reasoning_tokens: 0}, total_tokens: 29}}}
    means:
      calls:
        - {name: delete_logs, arguments: {older_than_days: 30}}
  - say: All done.
