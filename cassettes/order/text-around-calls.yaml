loopcheck: 1
id: order/text-around-calls
title: Text, a call, then more text, twice over
tier: spec
fault: text-blocks
since: 1
why: >-
  A user interface draws events as they come. Text that is held back until its tool has run appears
  on the wrong side of it.
source: synthetic
turns:
  - say: First I need the city.
    calls: [{name: find_city, arguments: {landmark: Louvre}}]
  - say: Now for its weather.
    calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny at the Louvre.
