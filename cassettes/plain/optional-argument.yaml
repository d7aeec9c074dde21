loopcheck: 1
id: plain/optional-argument
title: An optional argument is given once and left out once
tier: spec
since: 1
why: >-
  A loop that merges new arguments into those of an earlier call gives the tool a value that the
  model did not ask for.
source: synthetic
tools:
  - {name: get_forecast, takes: {city: string, days: "integer?"}}
turns:
  - calls: [{name: get_forecast, arguments: {city: Paris, days: 3}}]
  - calls: [{name: get_forecast, arguments: {city: Oslo}}]
  - say: Paris will be the drier.
