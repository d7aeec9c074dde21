loopcheck: 1
id: schemas/references-inside
title: References stand in a union and in an array within it
tier: spec
since: 3
why: >-
  Pydantic writes an optional model as a union of a reference and null. A converter that resolves
  only a parameter's own `$ref` leaves these behind.
source: synthetic
tools:
  - name: invite
    parameters:
      type: object
      properties:
        host: {anyOf: [{$ref: "#/$defs/Person"}, {type: "null"}], default: null}
        guests:
          anyOf: [{type: array, items: {$ref: "#/$defs/Person"}}, {type: "null"}]
          default: null
      $defs:
        Person:
          type: object
          properties: {email: {type: string}, age: {type: integer}}
          required: [email]
turns:
  - calls: [{name: invite, arguments: {host: {email: a@example.com}, guests: [{email: b@example.com, age: 30}]}}]
  - say: The guests are invited.
