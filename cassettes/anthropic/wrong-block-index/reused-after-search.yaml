loopcheck: 1
id: anthropic/wrong-block-index/reused-after-search
title: A text block takes the index of the search result before it
tier: field
fault: index-reused
since: 1
why: >-
  Looking the index up finds the result block, so the answer is dropped or raises.
source: https://github.com/anthropics/anthropic-sdk-typescript/issues/879
dialects: [anthropic-messages]
server_tools:
  - {type: web_search_20250305, name: web_search}
turns:
  - events:
      - data: {type: message_start, message: {id: msg_01, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
      - data: {type: content_block_start, index: 0, content_block: {type: server_tool_use, id: srvtoolu_a, name: web_search, input: {}}}
      - data: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: '{"query":"tide tables"}'}}
      - data: {type: content_block_stop, index: 0}
      - data: {type: content_block_start, index: 1, content_block: {type: web_search_tool_result, tool_use_id: srvtoolu_a, content: [{type: web_search_result, title: Tides, url: "https://example.com/tides", encrypted_content: "cGFnZQ=="}]}}
      - data: {type: content_block_stop, index: 1}
      - data: {type: content_block_start, index: 1, content_block: {type: text, text: ""}}
      - data: {type: content_block_delta, index: 1, delta: {type: text_delta, text: "High tide "}}
      - data: {type: content_block_delta, index: 1, delta: {type: text_delta, text: is at noon.}}
      - data: {type: content_block_stop, index: 1}
      - data: {type: message_delta, delta: {stop_reason: end_turn, stop_sequence: null}, usage: {output_tokens: 9}}
      - data: {type: message_stop}
    means:
      say: High tide is at noon.
