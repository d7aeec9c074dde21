loopcheck: 1
id: gateway/parallel-off
title: The client switches parallel calls off
since: 3
why: >-
  A loop that takes one call at a time runs only the first. Anthropic has the switch inside
  `tool_choice`, so it is lost when no choice is given.
client: {parallel_calls: false}
tools:
  - {name: get_weather, takes: {city: string}}
  - {name: get_time, takes: {city: string}}
turns:
  - calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
