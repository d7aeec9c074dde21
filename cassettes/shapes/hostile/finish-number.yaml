loopcheck: 1
id: shapes/hostile/finish-number
title: "`finish_reason` is a number"
tier: hostile
fault: odd-shape
since: 1
why: >-
  A bridge that leaks its enum's value breaks code that treats the reason as a string.
source: synthetic
dialects: [openai-chat]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - {delta: {}, finish: 1}
      - delta: {content: "It is sunny "}
      - delta: {content: in Paris.}
      - finish: stop
      - "[DONE]"
    means:
      say: It is sunny in Paris.
      or_say: [""]  # a loop may stop reading at the first finish reason
