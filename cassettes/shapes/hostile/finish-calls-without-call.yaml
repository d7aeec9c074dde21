loopcheck: 1
id: shapes/hostile/finish-calls-without-call
title: The finish reason is `tool_calls`, with no call
tier: hostile
fault: [finish-mismatch, finish-early]
since: 1
why: >-
  A loop that trusts the reason replays an empty `tool_calls` list, or asks again for ever.
source: https://github.com/Kilo-Org/kilocode/pull/7773
dialects: [openai-chat]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - {delta: {}, finish: tool_calls}
      - delta: {content: "It is sunny "}
      - delta: {content: in Paris.}
      - finish: stop
      - "[DONE]"
    means:
      say: It is sunny in Paris.
      or_say: [""]  # a loop may stop reading at the first finish reason
