loopcheck: 1
id: endless/keep-alive
title: Keep-alive comments never stop
tier: hostile
fault: endless
since: 1
why: >-
  Each comment resets a read timeout, so a loop with no overall deadline waits for ever on a gateway
  whose model is stuck.
source: synthetic
timeout: 0.5
turns:
  - say: Let me think about that.
    endless: keep-alive
