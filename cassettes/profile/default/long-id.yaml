loopcheck: 1
id: profile/default/long-id
title: An id is long and has punctuation
tier: spec
fault: id-long
since: 1
why: >-
  An id is opaque to a client. Where no server's limits apply, cutting or cleaning it in only one
  place parts the call from its result.
source: synthetic
profile: default
turns:
  - calls:
      - id: gateway/eu-1:functions.get_weather:0|with-a-long-tail-of-routing-state-0001
        name: get_weather
        arguments: {city: Paris}
  - say: It is sunny in Paris.
