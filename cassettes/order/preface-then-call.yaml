loopcheck: 1
id: order/preface-then-call
title: Text comes before a call
tier: spec
since: 1
why: >-
  Loops that treat a turn as either text or calls drop the preface from the replay, and the model no
  longer knows what it told the user.
source: synthetic
turns:
  - say: Let me check the forecast.
    calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
