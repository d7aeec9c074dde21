loopcheck: 1
id: concurrent/own-ids
title: Two conversations at once get calls with different ids
tier: spec
since: 3
why: >-
  A loop that collects calls on the shared object runs the other conversation's too, or answers
  under its id. One that keeps half a line there splices the two streams.
source: synthetic
needs: [concurrent]
prompt: Look up order 1
tools:
  - {name: lookup, delay: 0.02}
turns:
  - say: I will look for order 1.
    calls: [{name: lookup, arguments: {order: 1, customer: Ada Lovelace}}]
    writes: 150
    pause: 0.004
  - {say: Your lamp is on its way to London.}
then:
  - prompt: Look up order 2
    conversation: 2
    together: true
    turns:
      - say: I will look for order 2.
        calls: [{name: lookup, arguments: {order: 2, customer: Grace Hopper}}]
        writes: 150
        pause: 0.004
      - {say: The desk ships from Arlington tomorrow.}
