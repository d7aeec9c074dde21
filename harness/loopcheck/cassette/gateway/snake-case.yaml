loopcheck: 1
id: gateway/snake-case
title: A schema is sent as `parameters_json_schema`
since: 3
why: >-
  Gemini's API takes both spellings of a field, and Google's Python SDK sends this one. A gateway
  that knows only the other offers the tool with no parameters.
client: {snake_case: true}
turns:
  - calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
