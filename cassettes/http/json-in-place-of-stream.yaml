loopcheck: 1
id: http/json-in-place-of-stream
title: A request for a stream gets one JSON body
tier: field
fault: json-body
since: 1
why: >-
  Some servers stop streaming when tools are offered. An SSE parser finds no event in the reply, and
  the call is lost without an error.
source: synthetic
about_streaming: true
turns:
  - calls: [{name: get_weather, arguments: {city: Paris}}]
    streamed: false
  - say: It is sunny in Paris.
    streamed: false
