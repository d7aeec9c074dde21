loopcheck: 1
id: gateway/outage-persists
title: Every attempt is answered with a 503
tier: hostile
fault: rate-limited
since: 3
why: >-
  `Retry-After` is not only for rate limits.
client: {}
turns:
  - status: 503
    error: The service is restarting.
    headers: {retry-after: "1"}
