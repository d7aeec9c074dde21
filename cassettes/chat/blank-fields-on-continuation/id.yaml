loopcheck: 1
id: chat/blank-fields-on-continuation/id
title: Later fragments have an empty id
tier: field
fault: header-repeated
since: 1
why: >-
  The empty string overwrites the real id, or is taken for the start of another call.
source: https://github.com/symfony/ai/pull/2220
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, id: "", function: {arguments: '{"city":'}}]}
      - delta: {tool_calls: [{index: 0, id: "", function: {arguments: '"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
