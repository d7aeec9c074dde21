loopcheck: 1
id: chat/finish-tool-calls-without-calls/forever
title: Every turn finishes with tool_calls and holds nothing
tier: hostile
fault: finish-mismatch
since: 1
why: >-
  A loop that goes round again on the finish reason alone never ends, and pays for each empty
  turn.
source: https://github.com/Kilo-Org/kilocode/pull/7773
dialects: [openai-chat]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - delta: {role: assistant}
      - finish: tool_calls
      - "[DONE]"
    times: forever
    means:
      say: ""
