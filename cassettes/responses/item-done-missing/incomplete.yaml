loopcheck: 1
id: responses/item-done-missing/incomplete
title: An unfinished call is listed in response.incomplete
tier: hostile
fault: call-cut
since: 1
why: >-
  Taking calls from any final output runs one that the token limit cut off before its arguments.
source: https://github.com/anomalyco/opencode/pull/44893
dialects: [openai-responses]
tools:
  - {name: delete_logs, takes: {older_than_days: "integer?"}}
turns:
  - events:
      - data: {type: response.created, sequence_number: 0, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: in_progress, output: [], parallel_tool_calls: true, tool_choice: auto, tools: []}}
      - data: {type: response.output_item.added, sequence_number: 1, output_index: 0, item: {type: function_call, id: fc_a, call_id: call_a, name: delete_logs, arguments: "", status: in_progress}}
      - data: {type: response.incomplete, sequence_number: 2, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: incomplete, output: [{type: function_call, id: fc_a, call_id: call_a, name: delete_logs, arguments: "", status: incomplete}], parallel_tool_calls: true, tool_choice: auto, tools: [], incomplete_details: {reason: max_output_tokens}, usage: {input_tokens: 20, input_tokens_details: {cached_tokens: 0, cache_write_tokens: 0}, output_tokens: 9, output_tokens_details: {reasoning_tokens: 0}, total_tokens: 29}}}
    means:
      calls:
        - {name: delete_logs, arguments: {older_than_days: 30}, run: never}
  - say: All done.
