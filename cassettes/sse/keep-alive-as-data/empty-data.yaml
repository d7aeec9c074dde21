loopcheck: 1
id: sse/keep-alive-as-data/empty-data
title: A heartbeat with empty data
tier: field
fault: keep-alive-data
since: 1
why: >-
  Parsing the empty string raises, and ends a response that was only slow.
source: https://github.com/mnfst/llm-gateway/issues/2053
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":'}}]}
      - raw: "data:\n\n"
      - delta: {tool_calls: [{index: 0, function: {arguments: '"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
