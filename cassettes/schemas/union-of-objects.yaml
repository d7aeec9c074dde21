loopcheck: 1
id: schemas/union-of-objects
title: A parameter is one of two kinds of object
tier: spec
since: 3
why: >-
  Both members have the type `object`, so a converter that merges by type keeps one. One that knows
  only `anyOf` drops `oneOf` altogether.
source: synthetic
tools:
  - name: pay
    parameters:
      type: object
      properties:
        method:
          oneOf:
            - type: object
              properties: {kind: {type: string, enum: [card]}, number: {type: string}}
              required: [kind, number]
            - type: object
              properties: {kind: {type: string, enum: [bank]}, iban: {type: string}}
              required: [kind, iban]
      required: [method]
turns:
  - calls: [{name: pay, arguments: {method: {kind: bank, iban: NO93}}}]
  - say: It is paid.
