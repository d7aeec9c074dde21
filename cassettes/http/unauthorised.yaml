loopcheck: 1
id: http/unauthorised
title: The key is rejected with a 401
tier: hostile
fault: error-status
since: 1
why: >-
  A loop that never looks at the status finds no events in the body, and reports a wrong key as a
  model with nothing to say.
source: synthetic
turns:
  - status: 401
    error: The API key is not valid.
