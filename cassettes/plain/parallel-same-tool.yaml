loopcheck: 1
id: plain/parallel-same-tool
title: One tool is called three times in one turn
tier: spec
since: 1
why: >-
  Calls or results that are keyed by the tool's name overwrite each other, and the model gets one
  city's weather for all three.
source: synthetic
turns:
  - calls:
      - {name: get_weather, arguments: {city: Paris}}
      - {name: get_weather, arguments: {city: Oslo}}
      - {name: get_weather, arguments: {city: Rome}}
  - say: Rome is the warmest.
