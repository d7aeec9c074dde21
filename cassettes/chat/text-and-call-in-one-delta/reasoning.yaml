loopcheck: 1
id: chat/text-and-call-in-one-delta/reasoning
title: The last of the reasoning shares a delta with the call
tier: spec
fault: shared-chunk
since: 1
why: >-
  A branch for reasoning that returns early swallows the header.
source: https://github.com/charmbracelet/fantasy/pull/287
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {reasoning_content: "I need the "}
      - delta: {reasoning_content: weather., tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
