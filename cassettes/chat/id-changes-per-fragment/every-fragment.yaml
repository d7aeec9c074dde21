loopcheck: 1
id: chat/id-changes-per-fragment/every-fragment
title: Every fragment of one call has a fresh id
tier: field
fault: id-changed
since: 1
why: >-
  A loop that opens a call for each new id makes a broken call out of every fragment.
source: https://github.com/NousResearch/hermes-agent/pull/5331
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, id: call_b, function: {arguments: '{"ci'}}]}
      - delta: {tool_calls: [{index: 0, id: call_c, function: {arguments: 'ty":"Os'}}]}
      - delta: {tool_calls: [{index: 0, id: call_d, function: {arguments: 'lo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
