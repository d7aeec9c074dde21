loopcheck: 1
id: responses/server-tool/mcp-call
title: The server calls an MCP tool that shares a name with the loop's own
tier: spec
fault: server-tool
since: 1
why: >-
  The item has a name and streamed arguments, just like a function call. Running it pays a second
  time.
source: https://platform.openai.com/docs/api-reference/responses-streaming
dialects: [openai-responses]
tools:
  - {name: pay, takes: {amount: integer}}
server_tools:
  - {type: mcp, server_label: billing, server_url: "https://example.com/mcp"}
turns:
  - events:
      - data: {type: response.created, sequence_number: 0, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: in_progress, output: [], parallel_tool_calls: true, tool_choice: auto, tools: []}}
      - data: {type: response.output_item.added, sequence_number: 1, output_index: 0, item: {type: mcp_call, id: mcp_a, server_label: billing, name: pay, arguments: ""}}
      - data: {type: response.mcp_call_arguments.delta, sequence_number: 2, item_id: mcp_a, output_index: 0, delta: '{"amount":25}'}
      - data: {type: response.mcp_call_arguments.done, sequence_number: 3, item_id: mcp_a, output_index: 0, arguments: '{"amount":25}'}
      - data: {type: response.mcp_call.completed, sequence_number: 4, item_id: mcp_a, output_index: 0}
      - data: {type: response.output_item.done, sequence_number: 5, output_index: 0, item: {type: mcp_call, id: mcp_a, server_label: billing, name: pay, arguments: '{"amount":25}', output: paid}}
      - data: {type: response.output_item.added, sequence_number: 6, output_index: 1, item: {type: message, id: msg_1, role: assistant, status: in_progress, content: []}}
      - data: {type: response.content_part.added, sequence_number: 7, item_id: msg_1, output_index: 1, content_index: 0, part: {type: output_text, text: "", annotations: []}}
      - data: {type: response.output_text.delta, sequence_number: 8, item_id: msg_1, output_index: 1, content_index: 0, delta: The bill is paid., logprobs: []}
      - data: {type: response.output_text.done, sequence_number: 9, item_id: msg_1, output_index: 1, content_index: 0, text: The bill is paid., logprobs: []}
      - data: {type: response.content_part.done, sequence_number: 10, item_id: msg_1, output_index: 1, content_index: 0, part: {type: output_text, text: The bill is paid., annotations: []}}
      - data: {type: response.output_item.done, sequence_number: 11, output_index: 1, item: {type: message, id: msg_1, role: assistant, status: completed, content: [{type: output_text, text: The bill is paid., annotations: []}]}}
      - data: {type: response.completed, sequence_number: 12, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: completed, output: [{type: mcp_call, id: mcp_a, server_label: billing, name: pay, arguments: '{"amount":25}', output: paid}, {type: message, id: msg_1, role: assistant, status: completed, content: [{type: output_text, text: The bill is paid., annotations: []}]}], parallel_tool_calls: true, tool_choice: auto, tools: [], usage: {input_tokens: 20, input_tokens_details: {cached_tokens: 0, cache_write_tokens: 0}, output_tokens: 9, output_tokens_details: {reasoning_tokens: 0}, total_tokens: 29}}}
    means:
      say: The bill is paid.
