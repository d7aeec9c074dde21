loopcheck: 1
id: hold-limit/every-turn
title: Long text with no line end comes before a call, and again after it
tier: policy
since: 3
why: >-
  A loop that waits for the end of a line, or to see whether the turn has calls, or that streams
  only one of its turns, leaves the user with a frozen screen.
source: synthetic
needs: [hold-limit]
about_streaming: true
policy: {hold_limit: 64}
turns:
  - say: !repeat ["let me think about where to look ", 7]
    calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: !repeat ["it is sunny and it will stay so ", 7]
