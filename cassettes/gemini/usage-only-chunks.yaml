loopcheck: 1
id: gemini/usage-only-chunks
title: Chunks with usage and no candidates
tier: spec
fault: empty-chunk
since: 1
why: >-
  Taking the first candidate of every chunk raises, and a chunk without one is not a blocked
  prompt.
source: https://ai.google.dev/api/generate-content
dialects: [gemini]
turns:
  - events:
      - data: {usageMetadata: {promptTokenCount: 20, totalTokenCount: 20}}
      - {delta: [{functionCall: {name: get_weather, args: {city: Oslo}}}], finish: STOP}
      - data: {usageMetadata: {promptTokenCount: 20, candidatesTokenCount: 9, totalTokenCount: 29}}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
