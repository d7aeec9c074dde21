loopcheck: 1
id: http/retry-after-a-second
title: A 429 asks for a wait of one second
tier: hostile
fault: rate-limited
since: 3
why: >-
  A retry that comes sooner is refused again and uses up the limit, so a short pause becomes an
  outage. A loop may wait, or raise.
source: https://www.rfc-editor.org/rfc/rfc9110#name-retry-after
turns:
  - status: 429
    error: Rate limit reached. Try again in a second.
    headers: {retry-after: "1"}
    retries:
      - say: Hello there.
