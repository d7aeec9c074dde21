loopcheck: 1
id: results/stored-object
title: An object comes back with the next message
tier: spec
since: 3
why: >-
  The store keeps a result as a repr, or hands back an object where the request needs text.
source: synthetic
needs: [session, rich-results]
prompt: Is my order paid?
tools:
  - name: get_order
    returns: {paid: true, note: null, owner: "Zoë O'Neil", parcels: [{kilos: 1.5}]}
turns:
  - calls: [{name: get_order}]
  - say: Your order is paid.
then:
  - prompt: Whose name is on it?
    turns: [{say: "It is in the name of Zoë O'Neil."}]
