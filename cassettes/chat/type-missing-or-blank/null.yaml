loopcheck: 1
id: chat/type-missing-or-blank/null
title: The header has a null type
tier: field
fault: type-missing
since: 1
why: >-
  A default for a missing key does not cover null, which is then replayed.
source: https://github.com/vllm-project/vllm/issues/16340
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: null, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
