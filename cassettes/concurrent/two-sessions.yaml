loopcheck: 1
id: concurrent/two-sessions
title: Two conversations run at once, and then both go on
tier: spec
since: 3
why: >-
  A loop that notes the current session on the shared object stores one conversation's messages in
  the other.
source: synthetic
needs: [concurrent, session]
prompt: Look up order 1
tools:
  - {name: lookup, delay: 0.02}
turns:
  - say: I will look for order 1.
    calls: [{name: lookup, arguments: {order: 1, customer: Ada Lovelace}}]
    fragment: 8
    pause: 0.004
  - {say: Your lamp is on its way to London.}
then:
  - prompt: Look up order 2
    conversation: 2
    together: true
    turns:
      - say: I will look for order 2.
        calls: [{name: lookup, arguments: {order: 2, customer: Grace Hopper}}]
        fragment: 8
        pause: 0.004
      - {say: The desk ships from Arlington tomorrow.}
  - prompt: What did I order again?
    turns: [{say: You ordered a lamp.}]
  - prompt: When does mine ship?
    conversation: 2
    together: true
    turns: [{say: It ships tomorrow morning.}]
