loopcheck: 1
id: gemini/signature-on-first-call-only/parallel
title: Only the first of two calls is signed
tier: spec
fault: reasoning
since: 1
why: >-
  Storing each call as a model turn of its own leaves the second without a signature, which is a
  400.
source: https://github.com/googleapis/js-genai/issues/1275
dialects: [gemini]
profile: gemini-3
turns:
  - events:
      - delta: [{functionCall: {name: get_weather, args: {city: Oslo}}, thoughtSignature: c2lnbmVkOiBib3Ro}]
      - {delta: [{functionCall: {name: get_weather, args: {city: Lima}}}], finish: STOP}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
