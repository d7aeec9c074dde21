loopcheck: 1
id: gemini/malformed-function-call/valid-stop-without-parts
title: The last chunk has STOP and no parts
tier: spec
fault: empty-chunk
since: 1
why: >-
  A chunk with no parts is no failure. Only the finish reason says whether the turn went wrong.
source: synthetic
dialects: [gemini]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - delta: [{functionCall: {name: get_weather, args: {city: Oslo}}}]
      - data: {candidates: [{content: {role: model}, finishReason: STOP, index: 0}], usageMetadata: {promptTokenCount: 20, candidatesTokenCount: 9, totalTokenCount: 29}, modelVersion: loopcheck}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
