loopcheck: 1
id: http/retry-after-date
title: "`Retry-After` is a date"
tier: hostile
fault: rate-limited
since: 1
why: >-
  The header may hold a date in place of seconds. One in the past means no wait, not a negative or
  an endless one.
source: https://www.rfc-editor.org/rfc/rfc9110#name-retry-after
turns:
  - status: 503
    error: The service is restarting.
    headers: {retry-after: "Wed, 01 Jan 2020 00:00:00 GMT"}
    retries:
      - say: Paris is the capital of France.
