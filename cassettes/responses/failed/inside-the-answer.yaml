loopcheck: 1
id: responses/failed/inside-the-answer
title: response.failed ends the stream in mid-answer
tier: hostile
fault: provider-error
since: 1
why: >-
  The error sits inside the response object, not in an error event, so SDKs yield it like any
  other event.
source: https://platform.openai.com/docs/api-reference/responses-streaming
dialects: [openai-responses]
turns:
  - events:
      - data: {type: response.created, sequence_number: 0, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: in_progress, output: [], parallel_tool_calls: true, tool_choice: auto, tools: []}}
      - data: {type: response.output_item.added, sequence_number: 1, output_index: 0, item: {type: message, id: msg_0, role: assistant, status: in_progress, content: []}}
      - data: {type: response.content_part.added, sequence_number: 2, item_id: msg_0, output_index: 0, content_index: 0, part: {type: output_text, text: "", annotations: []}}
      - data: {type: response.output_text.delta, sequence_number: 3, item_id: msg_0, output_index: 0, content_index: 0, delta: "It is safe ", logprobs: []}
      - data: {type: response.failed, sequence_number: 4, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: failed, output: [], parallel_tool_calls: true, tool_choice: auto, tools: [], error: {code: server_error, message: The model failed to finish the response.}, usage: {input_tokens: 20, input_tokens_details: {cached_tokens: 0, cache_write_tokens: 0}, output_tokens: 9, output_tokens_details: {reasoning_tokens: 0}, total_tokens: 29}}}
    means:
      say: It is safe only at low tide.
      fails: true
