loopcheck: 1
id: endless/line
title: One line never ends
tier: hostile
fault: endless
since: 1
why: >-
  A deadline that is checked once an event is never checked when no event completes, and the line
  buffer grows without limit.
source: synthetic
timeout: 0.5
turns:
  - say: Here it comes.
    endless: line
