loopcheck: 1
id: schemas/unions
title: Parameters take one of several types
tier: spec
since: 3
why: >-
  A union that is collapsed to its first member hides the others from the model, and a tool that is
  built from it refuses or converts their values.
source: synthetic
tools:
  - name: find_orders
    parameters:
      type: object
      properties:
        id: {type: [string, integer]}
        tags: {anyOf: [{type: string}, {type: array, items: {type: string}}]}
        limit: {anyOf: [{type: boolean}, {type: integer}, {type: "null"}]}
      required: [id, tags]
turns:
  - calls: [{name: find_orders, arguments: {id: 7, tags: [new], limit: 1}}]
  - say: There is one order.
