loopcheck: 1
id: schemas/recursive
title: A definition refers to itself
tier: spec
since: 3
why: >-
  Inlining it with no guard overflows the stack, and cutting it at once leaves the model to guess
  what a child is. Arguments may go deeper than any cut.
source: synthetic
tools:
  - name: save_outline
    parameters:
      type: object
      properties:
        outline: {$ref: "#/$defs/Section"}
        draft: {type: boolean}
      required: [outline]
      $defs:
        Section:
          type: object
          properties:
            heading: {type: string}
            sections: {type: array, items: {$ref: "#/$defs/Section"}}
          required: [heading]
turns:
  - calls:
      - name: save_outline
        arguments:
          outline: {heading: A, sections: [{heading: B, sections: [{heading: C, sections: [{heading: D}]}]}]}
  - say: The outline is saved.
