loopcheck: 1
id: chat/type-missing-or-blank/absent
title: The header has no type
tier: field
fault: type-missing
since: 1
why: >-
  Strict parsers give up on a call that is otherwise whole, and lax ones replay it without the
  type that servers require.
source: https://github.com/vercel/ai/pull/12901
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
