loopcheck: 1
id: healing/kimi/valid-id-in-prose
title: An answer mentions a call's id and its arguments
tier: policy
since: 2
why: >-
  Recovery that does without the opening markers still needs the one before the arguments. Going by
  the id and the next object runs a call that was only recalled.
source: synthetic
needs: [healing]
policy: {healing: true}
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - say: >-
      The log shows that functions.get_weather:0 was given {"city": "Paris"} yesterday.
