loopcheck: 1
id: gateway/rate-limit-persists
title: Every attempt is answered with a 429
tier: hostile
fault: rate-limited
since: 3
why: >-
  A gateway that tries again by itself has to pass the last error on in the end, with its status
  and its `Retry-After`.
client: {}
turns:
  - status: 429
    error: Rate limit reached.
    headers: {retry-after: "2"}
