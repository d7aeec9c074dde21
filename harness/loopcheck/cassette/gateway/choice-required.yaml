loopcheck: 1
id: gateway/choice-required
title: The client demands a call
since: 3
why: >-
  Each dialect has its own word for it. Under `auto` the model may answer in text, which the client
  cannot parse.
client: {tool_choice: required}
tools:
  - {name: get_weather, takes: {city: string}}
  - {name: get_time, takes: {city: string}}
turns:
  - calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
