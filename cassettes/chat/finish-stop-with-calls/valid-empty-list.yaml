loopcheck: 1
id: chat/finish-stop-with-calls/valid-empty-list
title: An answer whose deltas each hold an empty list of calls
tier: spec
fault: null-fields
since: 1
why: >-
  A loop that goes by the presence of tool_calls, in place of the finish reason, takes this answer
  for a tool turn.
source: synthetic
dialects: [openai-chat]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - delta: {role: assistant}
      - delta: {content: "High tide ", tool_calls: []}
      - delta: {content: is at noon., tool_calls: []}
      - finish: stop
      - "[DONE]"
    means:
      say: High tide is at noon.
