loopcheck: 1
id: shapes/hostile/choices-strings
title: "`choices` is a list of strings"
tier: hostile
fault: odd-shape
since: 1
why: >-
  A string in place of a choice is truthy, so it gets past a null check and breaks the code that
  reads its delta.
source: synthetic
dialects: [openai-chat]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - data: {choices: [first, second]}
      - delta: {content: "It is sunny "}
      - delta: {content: in Paris.}
      - finish: stop
      - "[DONE]"
    means: {say: It is sunny in Paris.}
