loopcheck: 1
id: chat/header-repeated/name
title: Every fragment repeats the name
tier: field
fault: header-repeated
since: 1
why: >-
  A loop that appends names ends up looking for get_weatherget_weatherget_weather.
source: https://github.com/NousResearch/hermes-agent/issues/8259
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {name: get_weather, arguments: '{"city":'}}]}
      - delta: {tool_calls: [{index: 0, function: {name: get_weather, arguments: '"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
