loopcheck: 1
id: shapes/hostile/choices-string
title: "`choices` is a string"
tier: hostile
fault: odd-shape
since: 1
why: >-
  A string can be indexed too, so a length check passes and the next field access fails far from the
  cause.
source: synthetic
dialects: [openai-chat]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - data: {choices: pending}
      - delta: {content: "It is sunny "}
      - delta: {content: in Paris.}
      - finish: stop
      - "[DONE]"
    means: {say: It is sunny in Paris.}
