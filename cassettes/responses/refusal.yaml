loopcheck: 1
id: responses/refusal
title: The message holds a refusal part and no text
tier: hostile
fault: refusal
since: 1
why: >-
  A loop that collects only output_text returns an empty answer, and nobody learns why.
source: https://platform.openai.com/docs/api-reference/responses-streaming
dialects: [openai-responses]
turns:
  - events:
      - data: {type: response.created, sequence_number: 0, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: in_progress, output: [], parallel_tool_calls: true, tool_choice: auto, tools: []}}
      - data: {type: response.output_item.added, sequence_number: 1, output_index: 0, item: {type: message, id: msg_0, role: assistant, status: in_progress, content: []}}
      - data: {type: response.content_part.added, sequence_number: 2, item_id: msg_0, output_index: 0, content_index: 0, part: {type: refusal, refusal: ""}}
      - data: {type: response.refusal.delta, sequence_number: 3, item_id: msg_0, output_index: 0, content_index: 0, delta: "I cannot help "}
      - data: {type: response.refusal.delta, sequence_number: 4, item_id: msg_0, output_index: 0, content_index: 0, delta: with that.}
      - data: {type: response.refusal.done, sequence_number: 5, item_id: msg_0, output_index: 0, content_index: 0, refusal: I cannot help with that.}
      - data: {type: response.content_part.done, sequence_number: 6, item_id: msg_0, output_index: 0, content_index: 0, part: {type: refusal, refusal: I cannot help with that.}}
      - data: {type: response.output_item.done, sequence_number: 7, output_index: 0, item: {type: message, id: msg_0, role: assistant, status: completed, content: [{type: refusal, refusal: I cannot help with that.}]}}
      - data: {type: response.completed, sequence_number: 8, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: completed, output: [{type: message, id: msg_0, role: assistant, status: completed, content: [{type: refusal, refusal: I cannot help with that.}]}], parallel_tool_calls: true, tool_choice: auto, tools: [], usage: {input_tokens: 20, input_tokens_details: {cached_tokens: 0, cache_write_tokens: 0}, output_tokens: 9, output_tokens_details: {reasoning_tokens: 0}, total_tokens: 29}}}
    means:
      say: I cannot help with that.
