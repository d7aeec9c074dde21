loopcheck: 1
id: shapes/hostile/choices-null-item
title: "`choices` holds only null"
tier: hostile
fault: odd-shape
since: 1
why: >-
  A check that the list is not empty does not prove that its first item is an object.
source: synthetic
dialects: [openai-chat]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - data: {choices: [null]}
      - delta: {content: "It is sunny "}
      - delta: {content: in Paris.}
      - finish: stop
      - "[DONE]"
    means: {say: It is sunny in Paris.}
