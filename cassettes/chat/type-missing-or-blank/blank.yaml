loopcheck: 1
id: chat/type-missing-or-blank/blank
title: The header has an empty type
tier: field
fault: type-missing
since: 1
why: >-
  A loop that keeps only calls of type function skips this one without a word.
source: https://github.com/vercel/ai/pull/12939
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: "", function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
