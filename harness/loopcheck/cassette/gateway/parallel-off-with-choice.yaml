loopcheck: 1
id: gateway/parallel-off-with-choice
title: The client demands exactly one call
since: 3
why: >-
  Where both options share a field, the one that is written last can replace the other.
client: {tool_choice: required, parallel_calls: false}
tools:
  - {name: get_weather, takes: {city: string}}
  - {name: get_time, takes: {city: string}}
turns:
  - calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
