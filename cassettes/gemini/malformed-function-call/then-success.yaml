loopcheck: 1
id: gemini/malformed-function-call/then-success
title: MALFORMED_FUNCTION_CALL, and a retry gets the call right
tier: hostile
fault: provider-error
since: 2
why: >-
  The failure often passes. A loop that tries again must run the call once, and leave the failed
  turn out of what it sends.
source: https://github.com/FMXExpress/PasClaw/pull/406
dialects: [gemini]
turns:
  - events:
      - data: {candidates: [{content: {role: model}, finishReason: MALFORMED_FUNCTION_CALL, index: 0}], usageMetadata: {promptTokenCount: 20, candidatesTokenCount: 9, totalTokenCount: 29}, modelVersion: loopcheck}
    means:
      fails: true
    retries:
      - calls: [{name: get_weather, arguments: {city: Oslo}}]
  - say: All done.
