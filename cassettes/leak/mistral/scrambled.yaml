loopcheck: 1
id: leak/mistral/scrambled
title: Pieces of the arguments land in the name
tier: hostile
fault: [arguments-invalid, name-late]
since: 1
why: >-
  The parser lost its place: the arguments start with [ARGS] and part of the JSON is sent as more
  name. Rebuilding it would be a guess.
source: https://github.com/waybarrios/vllm-mlx/pull/631
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '[ARGS]{"'}}]}
      - delta: {tool_calls: [{index: 0, function: {name: city}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '":"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
