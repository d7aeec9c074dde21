loopcheck: 1
id: chat/reasoning-content-must-return/valid-null-reasoning
title: Deltas with text or a call have a null reasoning_content
tier: spec
fault: null-fields
since: 2
why: >-
  Servers that have the field write it on every delta. Taking each delta with that key for reasoning
  loses the text and the call.
source: synthetic
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {content: Checking Oslo., reasoning_content: null}
      - delta: {content: null, reasoning_content: null, tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      say: Checking Oslo.
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
