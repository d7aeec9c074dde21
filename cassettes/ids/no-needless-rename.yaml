loopcheck: 1
id: ids/no-needless-rename
title: Ids look alike, but none collides
tier: spec
since: 1
why: >-
  Code that makes ids unique can mistake a shared prefix or a change of case for a clash, and rename
  a call without its result. Rewriting both alike is sound.
source: synthetic
turns:
  - calls:
      - {id: call_1, name: get_weather, arguments: {city: Paris}}
      - {id: call_1_1, name: get_weather, arguments: {city: Oslo}}
  - calls:
      - {id: call_10, name: get_weather, arguments: {city: Rome}}
      - {id: Call_1, name: get_weather, arguments: {city: Bern}}
  - say: Rome is the warmest of the four.
