loopcheck: 1
id: gateway/filtered
title: A filter ends the answer
fault: refusal
since: 3
why: >-
  An answer that a filter stopped reads like a whole one, unless the finish reason says so.
client: {}
turns:
  - say: To open the lock, first
    finish: filtered
