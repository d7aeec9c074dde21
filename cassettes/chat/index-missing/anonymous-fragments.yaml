loopcheck: 1
id: chat/index-missing/anonymous-fragments
title: No index anywhere, and no id after each header
tier: field
fault: index-missing
since: 1
why: >-
  Each call is finished before the next opens, so every fragment plainly belongs to the latest
  one. Dropping them runs the tool with nothing.
source: https://github.com/AstrBotDevs/AstrBot/issues/6661
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{function: {arguments: '{"city":'}}]}
      - delta: {tool_calls: [{function: {arguments: '"Oslo"}'}}]}
      - delta: {tool_calls: [{id: call_b, type: function, function: {name: search, arguments: ""}}]}
      - delta: {tool_calls: [{function: {arguments: '{"query":'}}]}
      - delta: {tool_calls: [{function: {arguments: '"tide tables"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: search, arguments: {query: tide tables}}
  - say: All done.
