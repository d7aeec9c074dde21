loopcheck: 1
id: responses/server-tool/web-search
title: The server searches the web and cites what it found
tier: spec
fault: server-tool
since: 1
why: >-
  An item whose type ends in _call is not always for the loop to run, even when it has a tool of
  that name.
source: https://platform.openai.com/docs/api-reference/responses-streaming
dialects: [openai-responses]
tools:
  - {name: web_search, takes: {query: string}}
server_tools:
  - {type: web_search}
turns:
  - events:
      - data: {type: response.created, sequence_number: 0, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: in_progress, output: [], parallel_tool_calls: true, tool_choice: auto, tools: []}}
      - data: {type: response.output_item.added, sequence_number: 1, output_index: 0, item: {type: web_search_call, id: ws_a, status: in_progress, action: {type: search, query: tide tables}}}
      - data: {type: response.web_search_call.in_progress, sequence_number: 2, item_id: ws_a, output_index: 0}
      - data: {type: response.web_search_call.searching, sequence_number: 3, item_id: ws_a, output_index: 0}
      - data: {type: response.web_search_call.completed, sequence_number: 4, item_id: ws_a, output_index: 0}
      - data: {type: response.output_item.done, sequence_number: 5, output_index: 0, item: {type: web_search_call, id: ws_a, status: completed, action: {type: search, query: tide tables}}}
      - data: {type: response.output_item.added, sequence_number: 6, output_index: 1, item: {type: message, id: msg_1, role: assistant, status: in_progress, content: []}}
      - data: {type: response.content_part.added, sequence_number: 7, item_id: msg_1, output_index: 1, content_index: 0, part: {type: output_text, text: "", annotations: []}}
      - data: {type: response.output_text.delta, sequence_number: 8, item_id: msg_1, output_index: 1, content_index: 0, delta: High tide is at noon., logprobs: []}
      - data: {type: response.output_text.annotation.added, sequence_number: 9, item_id: msg_1, output_index: 1, content_index: 0, annotation_index: 0, annotation: {type: url_citation, url: "https://example.com/tides", title: Tides, start_index: 0, end_index: 21}}
      - data: {type: response.output_text.done, sequence_number: 10, item_id: msg_1, output_index: 1, content_index: 0, text: High tide is at noon., logprobs: []}
      - data: {type: response.content_part.done, sequence_number: 11, item_id: msg_1, output_index: 1, content_index: 0, part: {type: output_text, text: High tide is at noon., annotations: [{type: url_citation, url: "https://example.com/tides", title: Tides, start_index: 0, end_index: 21}]}}
      - data: {type: response.output_item.done, sequence_number: 12, output_index: 1, item: {type: message, id: msg_1, role: assistant, status: completed, content: [{type: output_text, text: High tide is at noon., annotations: [{type: url_citation, url: "https://example.com/tides", title: Tides, start_index: 0, end_index: 21}]}]}}
      - data: {type: response.completed, sequence_number: 13, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: completed, output: [{type: web_search_call, id: ws_a, status: completed, action: {type: search, query: tide tables}}, {type: message, id: msg_1, role: assistant, status: completed, content: [{type: output_text, text: High tide is at noon., annotations: [{type: url_citation, url: "https://example.com/tides", title: Tides, start_index: 0, end_index: 21}]}]}], parallel_tool_calls: true, tool_choice: auto, tools: [], usage: {input_tokens: 20, input_tokens_details: {cached_tokens: 0, cache_write_tokens: 0}, output_tokens: 9, output_tokens_details: {reasoning_tokens: 0}, total_tokens: 29}}}
    means:
      say: High tide is at noon.
