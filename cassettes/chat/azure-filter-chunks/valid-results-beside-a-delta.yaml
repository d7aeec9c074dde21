loopcheck: 1
id: chat/azure-filter-chunks/valid-results-beside-a-delta
title: Filter results share their choice with a delta
tier: spec
since: 2
why: >-
  Azure's default filter reports on the chunks that hold the text. Skipping whatever has filter
  results drops that text.
source: synthetic
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {content: It is safe}
      - data: {id: chatcmpl-loopcheck0, object: chat.completion.chunk, created: 1700000000, model: loopcheck, choices: [{index: 0, delta: {content: " only at low tide."}, finish_reason: null, content_filter_results: {hate: {filtered: false, severity: safe}}}]}
      - finish: stop
      - "[DONE]"
    means:
      say: It is safe only at low tide.
