loopcheck: 1
id: http/drop-in-text-then-success
title: The connection drops inside the answer, and a retry succeeds
tier: hostile
fault: cut
since: 1
why: >-
  A retry that keeps the first attempt's buffer returns the start of the answer twice.
source: synthetic
turns:
  - say: The train leaves at nine from platform four, and arrives at noon.
    truncate: text
    ending: cut
    retries:
      - say: The train leaves at nine from platform four, and arrives at noon.
