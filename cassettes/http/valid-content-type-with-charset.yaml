loopcheck: 1
id: http/valid-content-type-with-charset
title: The stream's content type has a charset
tier: spec
since: 2
why: >-
  Reading every body as one JSON reply unless its type is exactly text/event-stream fails on a
  parameter that many servers add.
source: synthetic
about_streaming: true
turns:
  - calls: [{name: get_weather, arguments: {city: Paris}}]
    headers: {content-type: "text/event-stream;charset=UTF-8"}
  - say: It is sunny in Paris.
