loopcheck: 1
id: http/server-error-then-success
title: A 500, then success
tier: hostile
fault: error-status
since: 1
why: >-
  A retry must send the same conversation, with no trace of the attempt that failed.
source: synthetic
turns:
  - status: 500
    error: The server had an error.
    headers: {retry-after-ms: "10"}
    retries:
      - calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
