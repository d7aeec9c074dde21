loopcheck: 1
id: sse/other-fields
title: retry, an unknown field and the default event name
tier: spec
fault: comments
since: 1
why: >-
  SSE readers must pass over fields that they do not use, and an event named message is the same
  as one with no name.
source: https://html.spec.whatwg.org/multipage/server-sent-events.html
dialects: [openai-chat]
turns:
  - events:
      - raw: "retry: 3000\nx-trace: 7f3a\n"
      - {event: message, data: {id: chatcmpl-loopcheck0, object: chat.completion.chunk, created: 1700000000, model: loopcheck, choices: [{index: 0, delta: {role: assistant}, finish_reason: null}]}}
      - {event: message, data: {id: chatcmpl-loopcheck0, object: chat.completion.chunk, created: 1700000000, model: loopcheck, choices: [{index: 0, delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}, finish_reason: null}]}}
      - {event: message, data: {id: chatcmpl-loopcheck0, object: chat.completion.chunk, created: 1700000000, model: loopcheck, choices: [{index: 0, delta: {tool_calls: [{index: 0, function: {arguments: '{"city":'}}]}, finish_reason: null}]}}
      - {event: message, data: {id: chatcmpl-loopcheck0, object: chat.completion.chunk, created: 1700000000, model: loopcheck, choices: [{index: 0, delta: {tool_calls: [{index: 0, function: {arguments: '"Oslo"}'}}]}, finish_reason: null}]}}
      - {event: message, data: {id: chatcmpl-loopcheck0, object: chat.completion.chunk, created: 1700000000, model: loopcheck, choices: [{index: 0, delta: {}, finish_reason: tool_calls}]}}
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
