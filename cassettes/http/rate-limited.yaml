loopcheck: 1
id: http/rate-limited
title: A 429 with `Retry-After`, then success
tier: hostile
fault: rate-limited
since: 1
why: >-
  Rate limits are routine. A loop may wait and retry, or raise, but an error body read as a stream
  is an empty answer.
source: synthetic
turns:
  - status: 429
    error: Rate limit reached. Try again shortly.
    headers: {retry-after: "0", retry-after-ms: "10"}
    retries:
      - calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
