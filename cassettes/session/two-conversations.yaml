loopcheck: 1
id: session/two-conversations
title: Two conversations take turns on one loop
tier: spec
since: 3
why: >-
  A history that lives on the agent or in a global shows one user's words to another, and so do
  results that are kept there by id.
source: synthetic
needs: [session]
prompt: My name is Ada. Look up order 1.
turns:
  - calls: [{name: lookup, arguments: {order: 1}, id: call00abc}]
  - say: Your lamp is on its way, Ada.
then:
  - prompt: This is Grace. Look up order 2.
    conversation: 2
    turns:
      - calls: [{name: lookup, arguments: {order: 2}, id: call00abc}]
      - say: Your desk ships tomorrow, Grace.
  - prompt: What did I order again?
    turns: [{say: You ordered a lamp.}]
  - prompt: When does mine ship?
    conversation: 2
    turns: [{say: It ships tomorrow morning.}]
