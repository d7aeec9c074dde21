loopcheck: 1
id: gemini/nameless-continuation-parts/valid-call-without-args
title: A call with no args, then another call
tier: spec
fault: empty-tool-input
since: 1
why: >-
  A named part with no arguments may be complete. The next named part is a new call, not its
  continuation.
source: synthetic
dialects: [gemini]
turns:
  - events:
      - delta: [{functionCall: {name: get_time}}]
      - {delta: [{functionCall: {name: get_weather, args: {city: Oslo}}}], finish: STOP}
    means:
      calls:
        - {name: get_time}
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
