loopcheck: 1
id: gateway/choice-none
title: The client forbids calls
since: 3
why: >-
  A loop that is out of turns forbids calls to get its answer. If that is dropped, the model calls
  again, and the user gets none.
client: {tool_choice: none}
tools:
  - {name: get_weather, takes: {city: string}}
  - {name: get_time, takes: {city: string}}
turns:
  - say: I cannot look that up now.
