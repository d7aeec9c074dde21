loopcheck: 1
id: sse/keep-alive-as-data/comment-in-data
title: A heartbeat comment wrapped in a data line
tier: field
fault: keep-alive-data
since: 1
why: >-
  A proxy puts data: before every line, comments included. It is not JSON, and holds nothing of
  the call.
source: https://github.com/anomalyco/opencode/issues/50871
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":'}}]}
      - ": keepalive"
      - delta: {tool_calls: [{index: 0, function: {arguments: '"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
