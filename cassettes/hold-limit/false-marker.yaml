loopcheck: 1
id: hold-limit/false-marker
title: Prose goes on after what only began like a call marker
tier: policy
since: 3
why: >-
  A loop that starts to hold text at `<`, and looks again only when the turn ends, shows the rest of
  the answer all at once.
source: synthetic
needs: [hold-limit, healing]
about_streaming: true
policy: {hold_limit: 64, healing: true}
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - say:
      - "If a <"
      - " b, use the <tool"
      - !join ["box> tag ", !repeat ["and read on ", 8]]
      - !repeat ["to the very end ", 6]
