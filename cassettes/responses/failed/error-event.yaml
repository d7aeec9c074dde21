loopcheck: 1
id: responses/failed/error-event
title: A flat error event ends the stream
tier: hostile
fault: provider-error
since: 1
why: >-
  Its code and message are at the top level, so a check for an error key does not see it.
source: https://platform.openai.com/docs/api-reference/responses-streaming
dialects: [openai-responses]
turns:
  - events:
      - data: {type: response.created, sequence_number: 0, response: {id: resp_01, object: response, created_at: 1, model: loopcheck, status: in_progress, output: [], parallel_tool_calls: true, tool_choice: auto, tools: []}}
      - data: {type: error, sequence_number: 1, code: server_error, message: The server had an error., param: null}
    means:
      fails: true
