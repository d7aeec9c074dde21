loopcheck: 1
id: gemini/malformed-function-call/after-text
title: A preamble, then MALFORMED_FUNCTION_CALL
tier: hostile
fault: provider-error
since: 1
why: >-
  The turn is not empty, so a check for an empty answer passes and the preamble is returned as the
  result.
source: https://github.com/FMXExpress/PasClaw/pull/406
dialects: [gemini]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - delta: [{text: Let me look that up.}]
      - data: {candidates: [{finishReason: MALFORMED_FUNCTION_CALL, index: 0}], usageMetadata: {promptTokenCount: 20, candidatesTokenCount: 9, totalTokenCount: 29}, modelVersion: loopcheck}
    means:
      say: Let me look that up.
      fails: true
