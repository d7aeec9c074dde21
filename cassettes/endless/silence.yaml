loopcheck: 1
id: endless/silence
title: The stream goes silent
tier: hostile
fault: endless
since: 1
why: >-
  A dead upstream behind a live proxy sends nothing and closes nothing. Only the loop's own deadline
  ends the wait.
source: synthetic
timeout: 0.5
turns:
  - say: One moment.
    endless: silence
