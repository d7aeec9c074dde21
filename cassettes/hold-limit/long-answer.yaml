loopcheck: 1
id: hold-limit/long-answer
title: An answer of 150,000 characters has no white space
tier: policy
since: 3
why: >-
  A loop with a large limit of its own is held to it only by a text that is longer still.
source: synthetic
needs: [hold-limit]
about_streaming: true
policy: {hold_limit: 4096}
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - say: !repeat ["0123456789", 15000]
    fragment: 4096
