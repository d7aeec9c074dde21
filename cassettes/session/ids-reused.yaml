loopcheck: 1
id: session/ids-reused
title: The provider gives the first call of every message the same id
tier: field
fault: id-reused
since: 3
why: >-
  A loop that checks ids only within one run sends a history with two calls under one id.
source: synthetic
needs: [session]
prompt: Where is order 7?
turns:
  - calls: [{name: lookup, arguments: {order: 7}, id: call_0}]
  - say: Order 7 left the warehouse on Monday.
then:
  - prompt: And order 8?
    tier: field
    fault: id-reused
    turns:
      - calls: [{name: lookup, arguments: {order: 8}, id: call_0}]
      - say: Order 8 is still being packed.
  - prompt: Thanks. Is there anything else that I should know?
    tier: field
    fault: id-reused
    turns: [{say: "No, that is everything."}]
