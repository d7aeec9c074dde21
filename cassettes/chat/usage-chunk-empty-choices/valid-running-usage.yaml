loopcheck: 1
id: chat/usage-chunk-empty-choices/valid-running-usage
title: Chunks that carry both usage and a piece of a call
tier: spec
fault: shared-chunk
since: 1
why: >-
  Some servers report usage as they go. Taking any chunk with usage for the last one drops its
  delta.
source: synthetic
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - data: {id: chatcmpl-loopcheck0, object: chat.completion.chunk, created: 1700000000, model: loopcheck, choices: [{index: 0, delta: {tool_calls: [{index: 0, function: {arguments: '{"city":'}}]}, finish_reason: null}], usage: {prompt_tokens: 20, completion_tokens: 4, total_tokens: 24}}
      - data: {id: chatcmpl-loopcheck0, object: chat.completion.chunk, created: 1700000000, model: loopcheck, choices: [{index: 0, delta: {tool_calls: [{index: 0, function: {arguments: '"Oslo"}'}}]}, finish_reason: null}], usage: {prompt_tokens: 20, completion_tokens: 9, total_tokens: 29}}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
