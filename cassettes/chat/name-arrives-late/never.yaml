loopcheck: 1
id: chat/name-arrives-late/never
title: The name never comes
tier: hostile
fault: call-nameless
since: 1
why: >-
  The model asked for something and nobody can tell what. Ending as if it had answered hides that,
  and an empty name cannot be replayed.
source: https://github.com/jjang-ai/vmlx/pull/244
dialects: [openai-chat]
tools:
  - {name: get_weather, takes: {city: string}}
  - {name: book_hotel, takes: {city: string}}
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: "", arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
