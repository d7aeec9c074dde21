loopcheck: 1
id: chat/id-absent-or-empty/late
title: The id arrives after the name
tier: field
fault: id-late
since: 1
why: >-
  A loop that makes up an id at once and then meets the real one may open a second call, or answer
  under a different id than it replays.
source: https://github.com/anomalyco/opencode/pull/25925
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":'}}]}
      - delta: {tool_calls: [{index: 0, id: call_a, function: {arguments: '"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
