loopcheck: 1
id: schemas/nested
title: An array holds objects with required and optional fields
tier: spec
since: 3
why: >-
  A model that is offered only `array` has to guess the fields. Strict mode must leave it a way to
  omit an optional one, at every depth.
source: https://github.com/oracle/langchain-oracle/pull/117
tools:
  - name: upload
    parameters:
      type: object
      properties:
        uploads:
          type: array
          items:
            type: object
            properties:
              name: {type: string, description: With its suffix.}
              folder: {type: integer}
              copies: {type: integer, default: 1}
              owner: {type: object, properties: {id: {type: integer}, note: {type: string}}, required: [id]}
            required: [name]
        grid: {type: array, items: {type: array, items: {type: number}}}
      required: [uploads]
turns:
  - calls:
      - name: upload
        arguments: {uploads: [{name: a.txt}, {name: b.txt, folder: 0, copies: 2, owner: {id: 7}}], grid: [[0.5], []]}
  - say: Both are uploaded.
