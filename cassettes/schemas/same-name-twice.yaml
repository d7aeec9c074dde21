loopcheck: 1
id: schemas/same-name-twice
title: Two tools have different definitions of one name
tier: spec
since: 3
why: >-
  A definition belongs to its own schema. A converter that keeps definitions by name gives the
  second tool the fields of the first.
source: synthetic
tools:
  - name: add_book
    parameters:
      type: object
      properties: {item: {$ref: "#/$defs/Item"}, shelf: {type: string}}
      required: [item]
      $defs:
        Item: {type: object, properties: {isbn: {type: string}}, required: [isbn]}
  - name: add_film
    parameters:
      type: object
      properties: {item: {$ref: "#/$defs/Item"}, shelf: {type: string}}
      required: [item]
      $defs:
        Item: {type: object, properties: {minutes: {type: integer}}, required: [minutes]}
turns:
  - calls: [{name: add_film, arguments: {item: {minutes: 90}}}]
  - say: The film is added.
