loopcheck: 1
id: session/three-messages
title: Three messages, two of them with calls
tier: spec
since: 3
why: >-
  Each request must hold the whole conversation, once and in order. A store may keep only text, or
  save the history again with every run.
source: synthetic
needs: [session]
system: You look after the orders of a small shop.
prompt: Where is order 7?
turns:
  - say: Let me look.
    calls: [{name: lookup, arguments: {order: 7}}]
  - say: Order 7 left the warehouse on Monday.
then:
  - prompt: And orders 8 and 9?
    turns:
      - calls: [{name: lookup, arguments: {order: 8}}, {name: lookup, arguments: {order: 9}}]
      - say: Both are still being packed.
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
