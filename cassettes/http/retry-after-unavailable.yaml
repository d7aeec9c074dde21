loopcheck: 1
id: http/retry-after-unavailable
title: A 503 asks for a wait of two seconds
tier: hostile
fault: rate-limited
since: 3
why: >-
  `Retry-After` is not only for rate limits, and a fixed pause of the loop's own does not honour it.
  A loop may wait, or raise.
source: https://www.rfc-editor.org/rfc/rfc9110#name-retry-after
turns:
  - status: 503
    error: The server is overloaded.
    headers: {retry-after: "2"}
    retries:
      - say: Hello there.
