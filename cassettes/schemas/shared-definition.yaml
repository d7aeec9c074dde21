loopcheck: 1
id: schemas/shared-definition
title: One definition is used twice, each time beside a description
tier: spec
since: 3
why: >-
  Inlining loses the words beside a reference, or writes them into the shared definition. A guard
  against recursion that remembers every reference takes the second use for a cycle.
source: synthetic
tools:
  - name: ship
    parameters:
      type: object
      properties:
        origin: {$ref: "#/$defs/Address", description: Where the parcel is picked up.}
        target: {$ref: "#/$defs/Address", description: Where the parcel is delivered.}
      required: [origin, target]
      $defs:
        Address:
          type: object
          properties:
            city: {type: string, description: The name in the local language.}
            floor: {type: integer}
          required: [city]
turns:
  - calls: [{name: ship, arguments: {origin: {city: Oslo, floor: 0}, target: {city: Roma}}}]
  - say: The parcel is on its way.
