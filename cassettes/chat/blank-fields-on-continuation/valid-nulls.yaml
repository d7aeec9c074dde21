loopcheck: 1
id: chat/blank-fields-on-continuation/valid-nulls
title: Later fragments have null for their id and name
tier: spec
fault: null-fields
since: 1
why: >-
  Servers that serialise SDK objects write null where OpenAI leaves a key out. A test for the key
  alone overwrites the header.
source: synthetic
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, id: null, function: {name: null, arguments: '{"city":'}}]}
      - delta: {tool_calls: [{index: 0, id: null, function: {name: null, arguments: '"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
