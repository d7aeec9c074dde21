loopcheck: 1
id: concurrent/one-ends-first
title: One conversation ends while the other has rounds to go
tier: spec
since: 3
why: >-
  The run that ends first closes the shared client, or clears shared state. A shared count of turns
  stops the other too soon.
source: synthetic
needs: [concurrent]
prompt: Trace order 1 for me.
max_turns: 3
tools:
  - {name: lookup, delay: 0.03}
  - {name: track}
turns:
  - {calls: [{name: lookup, arguments: {order: 1}}], pause: 0.004}
  - calls: [{name: track, arguments: {parcel: P-1}}]
  - say: Your parcel is in Bergen.
then:
  - prompt: Just say hello.
    conversation: 2
    together: true
    max_turns: 3
    turns: [{say: Hello to you.}]
