loopcheck: 1
id: schemas/choices
title: Choices are an enum, a constant, and an enum in an array
tier: spec
since: 3
why: >-
  A model that is not told the choices makes up its own. Gemini's subset has no `const`, so a
  converter must write an enum of one.
source: synthetic
tools:
  - name: export
    parameters:
      type: object
      properties:
        layout: {type: string, enum: [wide, tall], default: wide}
        version: {type: string, const: v2}
        parts: {type: array, items: {type: string, enum: [head, body]}}
        paper: {anyOf: [{type: string, enum: [a4, letter]}, {type: "null"}]}
      required: [version, parts]
turns:
  - calls: [{name: export, arguments: {version: v2, parts: [body], paper: a4}}]
  - say: It is exported.
