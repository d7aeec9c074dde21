loopcheck: 1
id: replay/one-of-two-raises
title: One of two parallel tools raises
tier: hostile
fault: tool-raises
since: 1
why: >-
  When the first failure abandons the batch, the other call is replayed with no result, or with the
  error that belongs to its neighbour.
source: synthetic
tools:
  - {name: get_weather, takes: {city: string}, raises: no such city}
  - {name: get_time, takes: {zone: string}}
turns:
  - calls:
      - {name: get_weather, arguments: {city: Atlantis}}
      - {name: get_time, arguments: {zone: CET}}
  - say: It is noon, but I found no weather for Atlantis.
