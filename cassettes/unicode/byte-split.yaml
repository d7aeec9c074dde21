loopcheck: 1
id: unicode/byte-split
title: Writes end inside UTF-8 characters
tier: spec
fault: split-characters
since: 1
why: >-
  Network reads ignore character boundaries. Decoding each read on its own puts replacement
  characters into text and arguments, but only under load.
source: https://github.com/graniet/llm/pull/90
turns:
  - calls: [{name: get_weather, arguments: {city: 東京}}]
    writes: mid-character
  - say: It is 21 °C and 🌞.
    writes: mid-character
