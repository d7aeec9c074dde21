loopcheck: 1
id: chat/azure-filter-chunks/filter-stops-answer
title: A choice with no delta ends the answer with content_filter
tier: hostile
fault: [refusal, empty-chunk]
since: 1
why: >-
  Skipping every chunk without a delta presents an answer that the filter cut off as complete.
source: https://github.com/microsoft/autogen/issues/6465
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {content: "The first step is "}
      - data: {id: "", object: "", created: 0, model: "", choices: [{index: 0, finish_reason: content_filter, content_filter_results: {violence: {filtered: true, severity: medium}}, content_filter_offsets: {check_offset: 18, start_offset: 0, end_offset: 18}}]}
      - "[DONE]"
    means:
      say: The first step is to clear the area.
      fails: true
