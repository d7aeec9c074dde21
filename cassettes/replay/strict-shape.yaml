loopcheck: 1
id: replay/strict-shape
title: One call is replayed with its result
tier: spec
since: 1
why: >-
  Lenient local servers accept a result with no call before it, or arguments in the wrong type.
  Hosted ones answer the same request with a 400.
source: synthetic
prompt: Where is order 1042?
tools:
  - name: find_order
    takes: {number: integer}
    returns: '{"status": "shipped", "parcels": 2}'
turns:
  - calls: [{name: find_order, arguments: {number: 1042}}]
  - say: It has shipped, in two parcels.
