loopcheck: 1
id: plain/parallel
title: Two tools are called in one turn
tier: spec
since: 1
why: >-
  A loop that reads only a turn's first call leaves the second undone and unanswered.
source: synthetic
turns:
  - calls:
      - {name: get_weather, arguments: {city: Paris}}
      - {name: get_time, arguments: {zone: CET}}
  - say: It is a sunny noon in Paris.
