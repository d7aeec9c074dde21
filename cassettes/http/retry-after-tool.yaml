loopcheck: 1
id: http/retry-after-tool
title: The request with the results fails once
tier: hostile
fault: error-status
since: 1
why: >-
  A retry that wraps the whole step, and not just the request, charges the card a second time.
source: synthetic
turns:
  - calls: [{name: charge_card, arguments: {cents: 1250}}]
  - status: 503
    error: The model is overloaded.
    headers: {retry-after-ms: "10"}
    retries:
      - say: The payment went through.
