loopcheck: 1
id: chat/type-missing-or-blank/valid-on-every-fragment
title: Every fragment says type function
tier: spec
since: 2
why: >-
  The type may come with any fragment. A loop that copes with incomplete headers by opening a call
  at any of id, name and type makes three calls of this one.
source: synthetic
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, type: function, function: {arguments: '{"city":'}}]}
      - delta: {tool_calls: [{index: 0, type: function, function: {arguments: '"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
