loopcheck: 1
id: plain/one-call
title: One call, then an answer
tier: spec
since: 1
why: >-
  The smallest whole round trip. If it fails, look at the adapter before any other case.
source: synthetic
prompt: What is the weather in Paris?
turns:
  - calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
