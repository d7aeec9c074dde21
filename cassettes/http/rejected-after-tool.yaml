loopcheck: 1
id: http/rejected-after-tool
title: The request with the results gets a 400
tier: hostile
fault: error-status
since: 1
why: >-
  When a result overflows the context, the preface of the turn before is the only text there is.
  Returning it hides the failure.
source: synthetic
turns:
  - say: Let me read the log.
    calls: [{name: read_file, arguments: {path: server.log}}]
  - status: 400
    error: The conversation is longer than the model's context.
