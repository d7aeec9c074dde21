loopcheck: 1
id: endings/connection-reset
title: The socket dies in the middle of the answer
tier: hostile
fault: cut
since: 1
why: >-
  A loop that catches the transport error and returns what it has passes off half an answer as the
  whole.
source: synthetic
turns:
  - say: You can take both medicines together, but only if your doctor has halved the dose.
    truncate: text
    ending: reset
