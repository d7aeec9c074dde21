loopcheck: 1
id: chat/id-absent-or-empty/null
title: A call whose id is null
tier: field
fault: id-missing
since: 1
why: >-
  The key is there, so a default for a missing id does not apply, and null is replayed to a server
  that wants a string.
source: https://github.com/vercel/ai/pull/19091
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: null, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
