loopcheck: 1
id: session/limit-for-each-message
title: Each message uses all of its turns
tier: spec
since: 3
why: >-
  A count of turns that is kept with the conversation is spent by the first message.
source: synthetic
needs: [session]
prompt: Where is order 7?
max_turns: 3
turns:
  - calls: [{name: lookup, arguments: {order: 7}}]
  - calls: [{name: track, arguments: {parcel: P-7}}]
  - say: Order 7 is in Bergen.
then:
  - prompt: And order 8?
    max_turns: 3
    turns:
      - calls: [{name: lookup, arguments: {order: 8}}]
      - calls: [{name: track, arguments: {parcel: P-8}}]
      - say: Order 8 is in Tromsø.
