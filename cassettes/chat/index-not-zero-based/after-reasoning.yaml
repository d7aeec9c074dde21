loopcheck: 1
id: chat/index-not-zero-based/after-reasoning
title: Calls are numbered from 1 after reasoning, with no text
tier: field
fault: index-irregular
since: 2
why: >-
  The thinking block took number 0. A loop that shifts the indices only once it has seen text still
  leaves a hole.
source: https://github.com/router-for-me/CLIProxyAPI/issues/5229
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {reasoning_content: Three cities need three calls.}
      - delta: {tool_calls: [{index: 1, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}}]}
      - delta: {tool_calls: [{index: 2, id: call_b, type: function, function: {name: get_weather, arguments: '{"city":"Lima"}'}}]}
      - delta: {tool_calls: [{index: 3, id: call_c, type: function, function: {name: get_weather, arguments: '{"city":"Pune"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
        - {name: get_weather, arguments: {city: Pune}}
  - say: All done.
