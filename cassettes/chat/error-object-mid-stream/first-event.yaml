loopcheck: 1
id: chat/error-object-mid-stream/first-event
title: HTTP 200, an error with no choices, then [DONE]
tier: hostile
fault: provider-error
since: 1
why: >-
  The status was sent before the upstream failed. A loop that only looks for choices returns an
  empty answer as a success.
source: https://github.com/diegosouzapw/OmniRoute/pull/8210
dialects: [openai-chat]
turns:
  - events:
      - data: {error: {code: 502, message: The upstream provider failed.}}
      - "[DONE]"
    means:
      fails: true
