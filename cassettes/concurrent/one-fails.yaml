loopcheck: 1
id: concurrent/one-fails
title: The provider fails for one of two conversations
tier: spec
since: 3
why: >-
  An error that is kept on the shared object, or a shared group of tasks, ends the other
  conversation too.
source: synthetic
needs: [concurrent]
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
    tier: hostile
    fault: error-status
    turns: [{status: 400, error: The request could not be processed.}]
