loopcheck: 1
id: responses/two-messages
title: The answer is spread over two message items
tier: spec
fault: text-blocks
since: 1
why: >-
  Returning the first or the last message alone gives half of the answer.
source: https://platform.openai.com/docs/api-reference/responses-streaming
dialects: [openai-responses]
turns:
  - events:
      - data: {type: response.created, sequence_number: 0, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: in_progress, output: [], parallel_tool_calls: true, tool_choice: auto, tools: []}}
      - data: {type: response.output_item.added, sequence_number: 1, output_index: 0, item: {type: message, id: msg_0, role: assistant, status: in_progress, content: []}}
      - data: {type: response.content_part.added, sequence_number: 2, item_id: msg_0, output_index: 0, content_index: 0, part: {type: output_text, text: "", annotations: []}}
      - data: {type: response.output_text.delta, sequence_number: 3, item_id: msg_0, output_index: 0, content_index: 0, delta: "High tide is at noon. ", logprobs: []}
      - data: {type: response.output_text.done, sequence_number: 4, item_id: msg_0, output_index: 0, content_index: 0, text: "High tide is at noon. ", logprobs: []}
      - data: {type: response.content_part.done, sequence_number: 5, item_id: msg_0, output_index: 0, content_index: 0, part: {type: output_text, text: "High tide is at noon. ", annotations: []}}
      - data: {type: response.output_item.done, sequence_number: 6, output_index: 0, item: {type: message, id: msg_0, role: assistant, status: completed, content: [{type: output_text, text: "High tide is at noon. ", annotations: []}]}}
      - data: {type: response.output_item.added, sequence_number: 7, output_index: 1, item: {type: message, id: msg_1, role: assistant, status: in_progress, content: []}}
      - data: {type: response.content_part.added, sequence_number: 8, item_id: msg_1, output_index: 1, content_index: 0, part: {type: output_text, text: "", annotations: []}}
      - data: {type: response.output_text.delta, sequence_number: 9, item_id: msg_1, output_index: 1, content_index: 0, delta: Low tide is at six., logprobs: []}
      - data: {type: response.output_text.done, sequence_number: 10, item_id: msg_1, output_index: 1, content_index: 0, text: Low tide is at six., logprobs: []}
      - data: {type: response.content_part.done, sequence_number: 11, item_id: msg_1, output_index: 1, content_index: 0, part: {type: output_text, text: Low tide is at six., annotations: []}}
      - data: {type: response.output_item.done, sequence_number: 12, output_index: 1, item: {type: message, id: msg_1, role: assistant, status: completed, content: [{type: output_text, text: Low tide is at six., annotations: []}]}}
      - data: {type: response.completed, sequence_number: 13, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: completed, output: [{type: message, id: msg_0, role: assistant, status: completed, content: [{type: output_text, text: "High tide is at noon. ", annotations: []}]}, {type: message, id: msg_1, role: assistant, status: completed, content: [{type: output_text, text: Low tide is at six., annotations: []}]}], parallel_tool_calls: true, tool_choice: auto, tools: [], usage: {input_tokens: 20, input_tokens_details: {cached_tokens: 0, cache_write_tokens: 0}, output_tokens: 9, output_tokens_details: {reasoning_tokens: 0}, total_tokens: 29}}}
    means:
      say: High tide is at noon. Low tide is at six.
