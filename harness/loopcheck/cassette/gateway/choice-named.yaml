loopcheck: 1
id: gateway/choice-named
title: The client names the tool to call
since: 3
why: >-
  Structured output often rests on it. A choice that is widened to any tool lets the model pick
  another.
client: {tool_choice: get_weather}
tools:
  - {name: get_weather, takes: {city: string}}
  - {name: get_time, takes: {city: string}}
turns:
  - calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
