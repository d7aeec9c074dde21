loopcheck: 1
id: concurrent/one-ends-first
title: One conversation ends while the other has rounds to go
tier: spec
since: 3
why: >-
  The run that ends first closes the shared client, or clears shared state. A shared count of turns
  stops the other too soon, and results that are kept by id answer its later call.
source: synthetic
needs: [concurrent]
prompt: Trace order 1 for me.
max_turns: 5
tools:
  - {name: lookup}
  - {name: track, answers: [{when: {parcel: P-1}, delay: 0.03}]}
turns:
  - {calls: [{name: lookup, arguments: {order: 1}}], pause: 0.004}
  - calls: [{name: track, arguments: {parcel: P-1}, id: call00abc}]
  - calls: [{name: track, arguments: {parcel: P-3}}]
  - say: Your parcels are in Bergen.
then:
  - prompt: Where is parcel P-2?
    conversation: 2
    together: true
    max_turns: 5
    turns:
      - calls: [{name: track, arguments: {parcel: P-2}, id: call00abc}]
      - calls: [{name: lookup, arguments: {order: 2}}]
      - say: It has reached Tromsø.
