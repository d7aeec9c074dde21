loopcheck: 1
id: http/server-error-persists
title: Every attempt gets a 500
tier: hostile
fault: error-status
since: 1
why: >-
  Retries have to run out, and the failure must then reach the caller, not turn into an empty
  answer.
source: synthetic
turns:
  - status: 500
    error: The server had an error.
    headers: {retry-after-ms: "10"}
