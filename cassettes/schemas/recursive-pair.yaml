loopcheck: 1
id: schemas/recursive-pair
title: Two definitions refer to each other
tier: spec
since: 3
why: >-
  A guard that looks only for a definition's own name inside it never sees this cycle.
source: synthetic
tools:
  - name: add_team
    parameters:
      type: object
      properties:
        group: {$ref: "#/$defs/Team"}
        notify: {type: boolean}
      required: [group]
      $defs:
        Team:
          type: object
          properties: {label: {type: string}, members: {type: array, items: {$ref: "#/$defs/Member"}}}
          required: [label, members]
        Member:
          type: object
          properties: {email: {type: string}, leads: {anyOf: [{$ref: "#/$defs/Team"}, {type: "null"}]}}
          required: [email]
turns:
  - calls:
      - name: add_team
        arguments: {group: {label: Sales, members: [{email: a@example.com, leads: {label: North, members: []}}]}}
  - say: The team is added.
