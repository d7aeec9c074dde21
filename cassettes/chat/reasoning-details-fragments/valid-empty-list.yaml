loopcheck: 1
id: chat/reasoning-details-fragments/valid-empty-list
title: Deltas with text or a call have an empty list of details
tier: spec
fault: null-fields
since: 2
why: >-
  A gateway may write the field on every delta. Merging its first entry without looking whether
  there is one raises on a turn that has no reasoning.
source: synthetic
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {content: Checking Oslo., reasoning_details: []}
      - delta: {reasoning_details: [], tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      say: Checking Oslo.
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
