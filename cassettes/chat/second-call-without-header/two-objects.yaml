loopcheck: 1
id: chat/second-call-without-header/two-objects
title: One header, then the arguments of two calls
tier: hostile
fault: arguments-invalid
since: 1
why: >-
  A relay drops the id and name of the second call. Splitting or reporting it is sound; running
  one of the two in silence is not.
source: https://github.com/dyedd/lens/issues/49
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {name: "", arguments: '{"city":"Oslo"}'}}]}
      - delta: {tool_calls: [{index: 0, function: {name: "", arguments: '{"city":"Lima"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
