loopcheck: 1
id: gemini/missing-end
title: The body ends after a whole call, with no finish reason
tier: hostile
fault: cut
since: 1
why: >-
  Gemini has no end marker, so a dropped stream differs from a finished one only by the finish
  reason. The call may run, but must not vanish.
source: synthetic
dialects: [gemini]
turns:
  - events:
      - delta: [{functionCall: {name: get_weather, args: {city: Oslo}}}]
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
