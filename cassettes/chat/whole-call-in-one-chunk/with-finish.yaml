loopcheck: 1
id: chat/whole-call-in-one-chunk/with-finish
title: Role, whole call and finish reason share one chunk
tier: spec
fault: shared-chunk
since: 1
why: >-
  Mistral answers like this. A loop that stops at the finish reason first, or counts a header's
  arguments twice, gets it wrong.
source: https://github.com/vercel/ai/issues/19178
dialects: [openai-chat]
turns:
  - events:
      - {delta: {role: assistant, tool_calls: [{index: 0, id: a1B2c3D4e, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}}]}, finish: tool_calls}
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
