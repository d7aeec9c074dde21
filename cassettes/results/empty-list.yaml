loopcheck: 1
id: results/empty-list
title: A tool returns an empty list
tier: spec
since: 3
why: >-
  A test for truth drops it, or it is taken for a list of no content blocks.
source: https://github.com/agno-agi/agno/pull/9948
needs: [rich-results]
tools:
  - name: list_orders
    returns: []
turns:
  - calls: [{name: list_orders}]
  - say: You have no orders.
