loopcheck: 1
id: http/valid-same-call-after-retry
title: After a retry, the model asks for the same call again
tier: spec
fault: [error-status, same-call-twice]
since: 2
why: >-
  A loop may raise at the 503. One that retries, and guards against running a tool twice by
  remembering names and arguments, skips a second roll that was meant.
source: synthetic
tools:
  - {name: roll_die, takes: {sides: integer}, answers: [{returns: "2"}, {returns: "5"}]}
turns:
  - calls: [{name: roll_die, arguments: {sides: 6}}]
  - status: 503
    error: The model is overloaded.
    headers: {retry-after-ms: "10"}
    retries:
      - calls: [{name: roll_die, arguments: {sides: 6}}]
  - say: You rolled seven in all.
