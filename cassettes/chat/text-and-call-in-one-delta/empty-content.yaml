loopcheck: 1
id: chat/text-and-call-in-one-delta/empty-content
title: Every piece of a call comes with empty content
tier: spec
fault: null-fields
since: 1
why: >-
  A test for the presence of content takes each of these deltas for text.
source: https://github.com/genkit-ai/genkit/pull/6282
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {content: "", tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {content: "", tool_calls: [{index: 0, function: {arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
