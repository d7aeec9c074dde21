loopcheck: 1
id: chat/index-missing/whole-calls
title: Two whole calls with no index
tier: field
fault: index-missing
since: 1
why: >-
  Code that looks the index up raises, and code that defaults it to 0 merges the calls.
source: https://github.com/THU-MAIC/OpenMAIC/issues/1556
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{id: call_a, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}}]}
      - delta: {tool_calls: [{id: call_b, type: function, function: {name: get_weather, arguments: '{"city":"Lima"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
