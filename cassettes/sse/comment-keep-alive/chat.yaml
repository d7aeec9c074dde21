loopcheck: 1
id: sse/comment-keep-alive/chat
title: Comment lines before the first event and inside a call
tier: spec
fault: comments
since: 1
why: >-
  Gateways keep a slow connection alive with comments. A loop that parses every line as JSON fails
  only when the model is slow.
source: https://github.com/deepnoodle-ai/dive/pull/206
dialects: [openai-chat]
turns:
  - events:
      - raw: ": OPENROUTER PROCESSING\n\n"
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":'}}]}
      - raw: ": OPENROUTER PROCESSING\n\n"
      - delta: {tool_calls: [{index: 0, function: {arguments: '"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
