loopcheck: 1
id: chat/azure-filter-chunks/prompt-filter
title: The stream opens with a blank chunk about the prompt
tier: field
fault: empty-chunk
since: 1
why: >-
  Azure reports its prompt filter first, with no choices and an empty id and model.
source: https://github.com/AbanteAI/archive-old-cli-mentat/issues/429
dialects: [openai-chat]
turns:
  - events:
      - data: {id: "", object: "", created: 0, model: "", choices: [], prompt_filter_results: [{prompt_index: 0, content_filter_results: {hate: {filtered: false, severity: safe}}}]}
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
