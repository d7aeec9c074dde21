loopcheck: 1
id: responses/item-id-rotates/message
title: Every event of a message has a different, very long item id
tier: field
fault: id-changed
since: 1
why: >-
  GitHub Copilot encrypts the id afresh each time. Look-ups by id fail, or the final copy is shown
  as a second message.
source: https://github.com/BerriAI/litellm/pull/30072
dialects: [openai-responses]
turns:
  - events:
      - data: {type: response.created, sequence_number: 0, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: in_progress, output: [], parallel_tool_calls: true, tool_choice: auto, tools: []}}
      - data: {type: response.output_item.added, sequence_number: 1, output_index: 0, item: {type: message, id: !repeat [msg_01x, 57], role: assistant, status: in_progress, content: []}}
      - data: {type: response.content_part.added, sequence_number: 2, item_id: !repeat [msg_02x, 57], output_index: 0, content_index: 0, part: {type: output_text, text: "", annotations: []}}
      - data: {type: response.output_text.delta, sequence_number: 3, item_id: !repeat [msg_03x, 57], output_index: 0, content_index: 0, delta: "High tide ", logprobs: []}
      - data: {type: response.output_text.delta, sequence_number: 4, item_id: !repeat [msg_04x, 57], output_index: 0, content_index: 0, delta: is at noon., logprobs: []}
      - data: {type: response.output_text.done, sequence_number: 5, item_id: !repeat [msg_05x, 57], output_index: 0, content_index: 0, text: High tide is at noon., logprobs: []}
      - data: {type: response.content_part.done, sequence_number: 6, item_id: !repeat [msg_06x, 57], output_index: 0, content_index: 0, part: {type: output_text, text: High tide is at noon., annotations: []}}
      - data: {type: response.output_item.done, sequence_number: 7, output_index: 0, item: {type: message, id: !repeat [msg_07x, 57], role: assistant, status: completed, content: [{type: output_text, text: High tide is at noon., annotations: []}]}}
      - data: {type: response.completed, sequence_number: 8, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: completed, output: [{type: message, id: !repeat [msg_08x, 57], role: assistant, status: completed, content: [{type: output_text, text: High tide is at noon., annotations: []}]}], parallel_tool_calls: true, tool_choice: auto, tools: [], usage: {input_tokens: 20, input_tokens_details: {cached_tokens: 0, cache_write_tokens: 0}, output_tokens: 9, output_tokens_details: {reasoning_tokens: 0}, total_tokens: 29}}}
    means:
      say: High tide is at noon.
