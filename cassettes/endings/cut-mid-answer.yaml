loopcheck: 1
id: endings/cut-mid-answer
title: The body ends cleanly inside the answer
tier: hostile
fault: cut
since: 1
why: >-
  When a proxy times out it may end the response properly. Only the missing finish reason and end
  marker show that the text is incomplete.
source: synthetic
turns:
  - say: It is safe to delete the folder, once you have copied the only backup out of it.
    truncate: text
