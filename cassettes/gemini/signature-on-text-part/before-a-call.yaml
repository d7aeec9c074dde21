loopcheck: 1
id: gemini/signature-on-text-part/before-a-call
title: Signed and unsigned text come before a signed call
tier: spec
fault: reasoning
since: 1
why: >-
  Merging the text parts puts the signature on text that it does not cover.
source: https://github.com/platberlitz/SillyBunny/pull/647
dialects: [gemini]
profile: gemini-3
turns:
  - events:
      - delta: [{text: "Checking ", thoughtSignature: c2lnbmVkOiB0ZXh0}]
      - delta: [{text: Oslo.}]
      - {delta: [{functionCall: {name: get_weather, args: {city: Oslo}}, thoughtSignature: c2lnbmVkOiBjYWxs}], finish: STOP}
    means:
      say: Checking Oslo.
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
