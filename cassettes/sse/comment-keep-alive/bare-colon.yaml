loopcheck: 1
id: sse/comment-keep-alive/bare-colon
title: A comment that is only a colon, with and without a blank line
tier: spec
fault: comments
since: 1
why: >-
  Matching on a colon and a space misses the shortest comment there is.
source: https://github.com/coder/coder/issues/28185
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - raw: ":\n\n"
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":'}}]}
      - raw: ":\n"
      - delta: {tool_calls: [{index: 0, function: {arguments: '"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
