loopcheck: 1
id: chat/name-arrives-late/after-arguments
title: The name comes when the arguments have begun
tier: field
fault: name-late
since: 1
why: >-
  Waiting for a name before keeping anything loses the start of the arguments.
source: https://github.com/vercel/ai/pull/16507
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: "", arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":'}}]}
      - delta: {tool_calls: [{index: 0, function: {name: get_weather, arguments: '"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
