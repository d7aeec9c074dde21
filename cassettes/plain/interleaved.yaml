loopcheck: 1
id: plain/interleaved
title: The fragments of two calls alternate
tier: spec
fault: interleaved
since: 1
why: >-
  Appending each fragment to the latest call works until a server generates calls side by side.
source: https://github.com/QwenLM/Qwen-Agent/pull/943
turns:
  - calls:
      - {name: get_weather, arguments: {city: Paris, unit: celsius}}
      - {name: get_time, arguments: {zone: Europe/Paris}}
    interleave: true
    fragment: 5
  - say: It is a sunny noon in Paris.
