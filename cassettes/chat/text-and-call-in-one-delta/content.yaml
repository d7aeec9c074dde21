loopcheck: 1
id: chat/text-and-call-in-one-delta/content
title: Deltas that hold both text and a piece of a call
tier: spec
fault: shared-chunk
since: 1
why: >-
  A loop that handles either text or calls for each delta loses one of them.
source: https://github.com/genkit-ai/genkit/pull/6282
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {content: "Checking ", tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":'}}]}
      - delta: {content: Oslo., tool_calls: [{index: 0, function: {arguments: '"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      say: Checking Oslo.
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
