loopcheck: 1
id: results/stored-falsy
title: Zero and an empty list come back with the next message
tier: spec
since: 3
why: >-
  The store keeps a result only if it is truthy, so the next message finds it empty or gone.
source: synthetic
needs: [session, rich-results]
prompt: What is in my basket?
tools: [{name: count_items, returns: 0}, {name: list_orders, returns: []}]
turns:
  - calls: [{name: count_items}, {name: list_orders}]
  - say: Your basket is empty, and you have no orders.
then:
  - prompt: Are you sure about that?
    turns: [{say: "Yes, both came back empty."}]
