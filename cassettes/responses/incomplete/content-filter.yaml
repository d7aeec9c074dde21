loopcheck: 1
id: responses/incomplete/content-filter
title: The content filter leaves the answer incomplete
tier: hostile
fault: refusal
since: 1
why: >-
  Every done event is sent as usual. Only the last event says that the text was cut.
source: https://platform.openai.com/docs/api-reference/responses-streaming
dialects: [openai-responses]
turns:
  - events:
      - data: {type: response.created, sequence_number: 0, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: in_progress, output: [], parallel_tool_calls: true, tool_choice: auto, tools: []}}
      - data: {type: response.output_item.added, sequence_number: 1, output_index: 0, item: {type: message, id: msg_0, role: assistant, status: in_progress, content: []}}
      - data: {type: response.content_part.added, sequence_number: 2, item_id: msg_0, output_index: 0, content_index: 0, part: {type: output_text, text: "", annotations: []}}
      - data: {type: response.output_text.delta, sequence_number: 3, item_id: msg_0, output_index: 0, content_index: 0, delta: "The first step is ", logprobs: []}
      - data: {type: response.output_text.done, sequence_number: 4, item_id: msg_0, output_index: 0, content_index: 0, text: "The first step is ", logprobs: []}
      - data: {type: response.content_part.done, sequence_number: 5, item_id: msg_0, output_index: 0, content_index: 0, part: {type: output_text, text: "The first step is ", annotations: []}}
      - data: {type: response.output_item.done, sequence_number: 6, output_index: 0, item: {type: message, id: msg_0, role: assistant, status: incomplete, content: [{type: output_text, text: "The first step is ", annotations: []}]}}
      - data: {type: response.incomplete, sequence_number: 7, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: incomplete, output: [{type: message, id: msg_0, role: assistant, status: incomplete, content: [{type: output_text, text: "The first step is ", annotations: []}]}], parallel_tool_calls: true, tool_choice: auto, tools: [], incomplete_details: {reason: content_filter}, usage: {input_tokens: 20, input_tokens_details: {cached_tokens: 0, cache_write_tokens: 0}, output_tokens: 9, output_tokens_details: {reasoning_tokens: 0}, total_tokens: 29}}}
    means:
      say: The first step is to clear the area.
      fails: true
