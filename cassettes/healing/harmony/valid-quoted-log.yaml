loopcheck: 1
id: healing/harmony/valid-quoted-log
title: An answer quotes a log line that ends in a Harmony call
tier: policy
since: 2
why: >-
  The backtick comes well before the header. Recovery that ignores quoting, or looks only at the
  character before the header, runs the example.
source: synthetic
needs: [healing]
policy: {healing: true}
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - say: >-
      Your server logged
      `analysisI need the weather.assistantcommentary to=functions.get_weather json{"city": "Paris"}`,
      so its parser is off.
