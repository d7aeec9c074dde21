loopcheck: 1
id: schemas/map
title: An object has free keys, and values of one shape
tier: spec
since: 3
why: >-
  Closing every object for strict mode leaves a map that can only be empty. A converter that skips
  `additionalProperties` loses the values' shape, or the definition that they refer to.
source: synthetic
tools:
  - name: restock
    parameters:
      type: object
      properties:
        shelves: {type: object, additionalProperties: {$ref: "#/$defs/Stock"}}
      required: [shelves]
      $defs:
        Stock: {type: object, properties: {count: {type: integer}}, required: [count]}
turns:
  - calls: [{name: restock, arguments: {shelves: {north: {count: 3}, south: {count: 0}}}}]
  - say: The shelves are full.
