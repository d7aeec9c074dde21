loopcheck: 1
id: gemini/unexpected-tool-call
title: The turn ends with UNEXPECTED_TOOL_CALL
tier: hostile
fault: provider-error
since: 1
why: >-
  The server withheld a call that it thought invalid. Mapping unknown finish reasons to a normal
  stop hides that.
source: https://ai.google.dev/api/generate-content
dialects: [gemini]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - data: {candidates: [{finishReason: UNEXPECTED_TOOL_CALL, index: 0}], usageMetadata: {promptTokenCount: 20, candidatesTokenCount: 9, totalTokenCount: 29}, modelVersion: loopcheck}
    means:
      fails: true
