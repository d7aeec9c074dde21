loopcheck: 1
id: chat/azure-filter-chunks/choice-without-delta
title: Filter results arrive as choices with no delta
tier: field
fault: empty-chunk
since: 1
why: >-
  Azure's asynchronous filter reports in mid-stream and after the finish. Reading the delta
  raises, and the last null overwrites the finish reason.
source: https://github.com/openai/openai-python/issues/1677
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {content: Checking Oslo.}
      - data: {id: "", object: "", created: 0, model: "", choices: [{index: 0, finish_reason: null, content_filter_results: {hate: {filtered: false, severity: safe}}, content_filter_offsets: {check_offset: 9, start_offset: 0, end_offset: 9}}]}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - data: {id: "", object: "", created: 0, model: "", choices: [{index: 0, finish_reason: null, content_filter_results: {hate: {filtered: false, severity: safe}}, content_filter_offsets: {check_offset: 14, start_offset: 0, end_offset: 14}}]}
      - "[DONE]"
    means:
      say: Checking Oslo.
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
