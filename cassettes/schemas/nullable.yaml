loopcheck: 1
id: schemas/nullable
title: Parameters are optional, nullable, or both
tier: spec
since: 3
why: >-
  Null is spelt as a list of types or as a union, with null first or last. A converter that keeps
  one member forces the model to invent a value, or to send only null.
source: synthetic
tools:
  - name: edit_task
    parameters:
      type: object
      properties:
        id: {type: integer}
        due: {type: [string, "null"]}
        rank: {anyOf: [{type: "null"}, {type: integer}]}
        done: {type: ["null", boolean]}
        note: {type: string}
        scores: {type: array, items: {type: [integer, "null"]}}
      required: [id, due, rank]
turns:
  - calls: [{name: edit_task, arguments: {id: 7, due: null, rank: 0, scores: [1, null]}}]
  - say: The task is changed.
