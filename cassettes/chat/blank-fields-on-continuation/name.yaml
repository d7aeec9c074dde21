loopcheck: 1
id: chat/blank-fields-on-continuation/name
title: Later fragments have an empty name
tier: field
fault: header-repeated
since: 1
why: >-
  The empty string overwrites the real name, and a nameless call is dispatched and replayed.
source: https://github.com/huggingface/tau/pull/715
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {name: "", arguments: '{"city":'}}]}
      - delta: {tool_calls: [{index: 0, function: {name: "", arguments: '"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
