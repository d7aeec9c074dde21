loopcheck: 1
id: schemas/root-reference
title: The whole schema is a reference
tier: spec
since: 3
why: >-
  A loop that reads `properties` from the top of the schema finds none, and offers a tool with no
  parameters.
source: synthetic
tools:
  - name: find_room
    parameters:
      type: object
      $ref: "#/$defs/Search"
      $defs:
        Search:
          type: object
          properties: {city: {type: string}, beds: {type: integer}}
          required: [city]
turns:
  - calls: [{name: find_room, arguments: {city: Oslo, beds: 2}}]
  - say: One room is free.
