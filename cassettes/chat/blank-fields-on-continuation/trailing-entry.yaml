loopcheck: 1
id: chat/blank-fields-on-continuation/trailing-entry
title: A call ends with an entry in which every field is blank
tier: field
fault: null-fields
since: 1
why: >-
  An entry that says nothing must not become a second call, or wipe the first.
source: https://github.com/lazy-hq/aisdk/pull/121
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":"Oslo"}'}}]}
      - delta: {tool_calls: [{index: 0, id: "", type: function, function: {name: "", arguments: ""}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
