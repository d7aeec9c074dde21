loopcheck: 1
id: endings/empty-body
title: The response is a 200 with no bytes
tier: hostile
fault: empty
since: 1
why: >-
  A gateway whose upstream has gone can send headers and nothing else. With no finish reason to stop
  on, some loops ask again for ever.
source: synthetic
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - truncate: 0
