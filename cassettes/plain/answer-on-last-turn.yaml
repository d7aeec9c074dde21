loopcheck: 1
id: plain/answer-on-last-turn
title: The answer comes on the last turn allowed
tier: spec
since: 1
why: >-
  A limit that is off by one throws away a run that has just succeeded.
source: synthetic
max_turns: 3
turns:
  - calls: [{name: find_city, arguments: {landmark: Louvre}}]
  - calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny at the Louvre.
