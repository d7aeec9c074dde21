loopcheck: 1
id: chat/id-changes-per-fragment/second-id
title: The arguments come under a different id than the header
tier: field
fault: id-changed
since: 1
why: >-
  Keyed on id, this is a named call with no arguments and a nameless call that has them.
source: https://github.com/poolsideai/pool/issues/9
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, id: call_b, function: {name: "", arguments: '{"city":'}}]}
      - delta: {tool_calls: [{index: 0, id: call_b, function: {name: "", arguments: '"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
