loopcheck: 1
id: chat/signature-in-extra-content/valid-header-without-arguments
title: The header has no arguments key, and the arguments follow
tier: spec
since: 2
why: >-
  Taking every entry without arguments for metadata throws away the id and name of a real call.
source: synthetic
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
