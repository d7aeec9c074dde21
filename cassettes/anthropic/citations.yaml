loopcheck: 1
id: anthropic/citations
title: The answer is spread over text blocks, one with a citation
tier: spec
fault: text-blocks
since: 1
why: >-
  Cited answers come as many text blocks. Returning only the first or the last gives part of a
  sentence.
source: https://docs.anthropic.com/en/api/messages-streaming
dialects: [anthropic-messages]
turns:
  - events:
      - data: {type: message_start, message: {id: msg_01, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
      - data: {type: content_block_start, index: 0, content_block: {type: text, text: ""}}
      - data: {type: content_block_delta, index: 0, delta: {type: text_delta, text: "The table says "}}
      - data: {type: content_block_stop, index: 0}
      - data: {type: content_block_start, index: 1, content_block: {type: text, text: "", citations: []}}
      - data: {type: content_block_delta, index: 1, delta: {type: citations_delta, citation: {type: char_location, cited_text: "High: 12:00", document_index: 0, document_title: Tides, start_char_index: 0, end_char_index: 11}}}
      - data: {type: content_block_delta, index: 1, delta: {type: text_delta, text: high tide is at noon}}
      - data: {type: content_block_stop, index: 1}
      - data: {type: content_block_start, index: 2, content_block: {type: text, text: ""}}
      - data: {type: content_block_delta, index: 2, delta: {type: text_delta, text: "."}}
      - data: {type: content_block_stop, index: 2}
      - data: {type: message_delta, delta: {stop_reason: end_turn, stop_sequence: null}, usage: {output_tokens: 9}}
      - data: {type: message_stop}
    means:
      say: The table says high tide is at noon.
