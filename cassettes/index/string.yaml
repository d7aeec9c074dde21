loopcheck: 1
id: index/string
title: The index is a string
tier: hostile
fault: odd-shape
since: 1
why: >-
  The id, name and arguments are sound. A loop that skips entries with an odd index loses the call
  and tells nobody.
source: synthetic
dialects: [openai-chat]
turns:
  - events:
      - delta:
          role: assistant
          tool_calls:
            - {index: "0", id: callWthr1, type: function, function: {name: get_weather, arguments: ""}}
      - delta: {tool_calls: [{index: "0", function: {arguments: '{"city": "Paris"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls: [{id: callWthr1, name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
