loopcheck: 1
id: gemini/signature-on-text-part/empty-text
title: A signature arrives on an empty text part after the call
tier: spec
fault: reasoning
since: 1
why: >-
  Dropping empty parts loses it, and moving it onto the call overwrites the signature there.
source: https://github.com/aaif-goose/goose/pull/6708
dialects: [gemini]
profile: gemini-3
turns:
  - events:
      - delta: [{functionCall: {name: get_weather, args: {city: Oslo}}, thoughtSignature: c2lnbmVkOiBjYWxs}]
      - {delta: [{text: "", thoughtSignature: "c2lnbmVkOiBlbmQ="}], finish: STOP}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
