loopcheck: 1
id: gemini/malformed-function-call/no-content
title: MALFORMED_FUNCTION_CALL with no content
tier: hostile
fault: provider-error
since: 1
why: >-
  The model tried to call a tool and failed, under HTTP 200. Guarding against the missing content
  alone turns that into an empty answer.
source: https://github.com/pydantic/pydantic-ai/pull/3300
dialects: [gemini]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - data: {candidates: [{finishReason: MALFORMED_FUNCTION_CALL, index: 0}], usageMetadata: {promptTokenCount: 20, candidatesTokenCount: 9, totalTokenCount: 29}, modelVersion: loopcheck}
    means:
      fails: true
