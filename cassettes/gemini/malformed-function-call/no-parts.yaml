loopcheck: 1
id: gemini/malformed-function-call/no-parts
title: MALFORMED_FUNCTION_CALL with content that has no parts
tier: hostile
fault: provider-error
since: 1
why: >-
  Keeping this turn in the history makes the next request invalid as well.
source: https://github.com/googleapis/python-genai/issues/1789
dialects: [gemini]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - data: {candidates: [{content: {role: model}, finishReason: MALFORMED_FUNCTION_CALL, index: 0}], usageMetadata: {promptTokenCount: 20, candidatesTokenCount: 9, totalTokenCount: 29}, modelVersion: loopcheck}
    means:
      fails: true
