loopcheck: 1
id: responses/missing-end
title: The body ends after a finished message, with no final event
tier: hostile
fault: cut
since: 1
why: >-
  The item is whole, but more may have been coming. The text must be returned entire or not at
  all.
source: synthetic
dialects: [openai-responses]
turns:
  - events:
      - data: {type: response.created, sequence_number: 0, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: in_progress, output: [], parallel_tool_calls: true, tool_choice: auto, tools: []}}
      - data: {type: response.output_item.added, sequence_number: 1, output_index: 0, item: {type: message, id: msg_0, role: assistant, status: in_progress, content: []}}
      - data: {type: response.content_part.added, sequence_number: 2, item_id: msg_0, output_index: 0, content_index: 0, part: {type: output_text, text: "", annotations: []}}
      - data: {type: response.output_text.delta, sequence_number: 3, item_id: msg_0, output_index: 0, content_index: 0, delta: "High tide ", logprobs: []}
      - data: {type: response.output_text.delta, sequence_number: 4, item_id: msg_0, output_index: 0, content_index: 0, delta: is at noon., logprobs: []}
      - data: {type: response.output_text.done, sequence_number: 5, item_id: msg_0, output_index: 0, content_index: 0, text: High tide is at noon., logprobs: []}
      - data: {type: response.content_part.done, sequence_number: 6, item_id: msg_0, output_index: 0, content_index: 0, part: {type: output_text, text: High tide is at noon., annotations: []}}
      - data: {type: response.output_item.done, sequence_number: 7, output_index: 0, item: {type: message, id: msg_0, role: assistant, status: completed, content: [{type: output_text, text: High tide is at noon., annotations: []}]}}
    means:
      say: High tide is at noon.
