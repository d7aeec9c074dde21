loopcheck: 1
id: endings/empty-body-any-request
title: The response is a 200 with no bytes, whether or not a stream was asked for
tier: hostile
fault: empty
since: 3
why: >-
  A gateway whose upstream has gone can send headers and nothing else. A loop that returns "" tells
  its user that the model had nothing to say.
source: synthetic
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - body: ""
    means: {fails: true}
