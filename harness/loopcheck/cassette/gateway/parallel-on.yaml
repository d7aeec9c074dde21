loopcheck: 1
id: gateway/parallel-on
title: The client switches parallel calls on
since: 3
why: >-
  Anthropic's switch is the other way round, so a value that is copied as it is turns them off.
client: {parallel_calls: true}
turns:
  - calls:
      - {name: get_weather, arguments: {city: Paris}}
      - {name: get_weather, arguments: {city: Rome}}
  - say: It is sunny in both.
