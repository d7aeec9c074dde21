loopcheck: 1
id: gemini/blocked/prompt
title: The prompt is blocked, and there are no candidates
tier: hostile
fault: provider-error
since: 1
why: >-
  The status is 200 and the reason is only in promptFeedback, so the loop returns an empty answer
  as a success.
source: https://ai.google.dev/api/generate-content
dialects: [gemini]
turns:
  - events:
      - data: {promptFeedback: {blockReason: PROHIBITED_CONTENT}, usageMetadata: {promptTokenCount: 20, totalTokenCount: 20}}
    means:
      fails: true
