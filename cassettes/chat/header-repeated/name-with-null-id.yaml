loopcheck: 1
id: chat/header-repeated/name-with-null-id
title: The last fragment has the name again and a null id
tier: field
fault: header-repeated
since: 1
why: >-
  A loop that opens a call whenever it sees a name cuts the end off the arguments.
source: https://github.com/agentscope-ai/agentscope-java/pull/1223
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":'}}]}
      - delta: {tool_calls: [{index: 0, id: null, function: {name: get_weather, arguments: '"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
