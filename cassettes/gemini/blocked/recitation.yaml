loopcheck: 1
id: gemini/blocked/recitation
title: RECITATION cuts the answer short
tier: hostile
fault: refusal
since: 1
why: >-
  Gemini has many finish reasons that mean stopped. A loop that knows only SAFETY returns half a
  sentence.
source: https://ai.google.dev/api/generate-content
dialects: [gemini]
turns:
  - events:
      - delta: [{text: "The poem begins "}]
      - data: {candidates: [{finishReason: RECITATION, index: 0}], usageMetadata: {promptTokenCount: 20, candidatesTokenCount: 9, totalTokenCount: 29}, modelVersion: loopcheck}
    means:
      say: The poem begins with the sea.
      fails: true
