loopcheck: 1
id: chat/error-object-mid-stream/valid-null-error
title: Every chunk has an error key that is null
tier: spec
fault: null-fields
since: 1
why: >-
  A test for the key, not its value, fails a healthy stream.
source: synthetic
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - data: {id: chatcmpl-loopcheck0, object: chat.completion.chunk, created: 1700000000, model: loopcheck, choices: [{index: 0, delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}, finish_reason: null}], error: null}
      - data: {id: chatcmpl-loopcheck0, object: chat.completion.chunk, created: 1700000000, model: loopcheck, choices: [{index: 0, delta: {tool_calls: [{index: 0, function: {arguments: '{"city":"Oslo"}'}}]}, finish_reason: null}], error: null}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
