loopcheck: 1
id: concurrent/one-cancelled
title: The user of one conversation cancels, and the other goes on
tier: policy
since: 3
why: >-
  A stop flag on the shared object ends every conversation.
source: synthetic
needs: [concurrent, cancel]
prompt: Look up order 1
tools:
  - {name: lookup, delay: 0.05}
  - {name: book_table}
turns:
  - say: I will look for order 1.
    calls: [{name: lookup, arguments: {order: 1, customer: Ada Lovelace}}]
    fragment: 8
    pause: 0.004
  - {say: Your lamp is on its way to London.}
then:
  - prompt: Book a table for two.
    conversation: 2
    together: true
    tier: policy
    user: {cancel: during-tool}
    turns:
      - {calls: [{name: book_table, arguments: {guests: 2}}], pause: 0.006}
