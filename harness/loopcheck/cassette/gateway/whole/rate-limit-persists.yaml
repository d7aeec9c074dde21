loopcheck: 1
id: gateway/whole/rate-limit-persists
title: A request for one body is answered with a 429
tier: hostile
fault: rate-limited
since: 3
why: >-
  The status and `Retry-After` must come back here too.
client: {stream: false}
turns:
  - status: 429
    error: Rate limit reached.
    headers: {retry-after: "1"}
