loopcheck: 1
id: schemas/gemini-subset
title: A schema has keywords that Gemini's `parameters` does not know
tier: spec
since: 3
why: >-
  The Gemini API rejects the whole request for one such keyword. A loop must convert the schema, or
  send it as `parametersJsonSchema`.
source: https://github.com/openswarm-ai/openswarm/issues/24
dialects: [gemini]
profile: gemini
tools:
  - name: book
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        seats: {type: array, items: {$ref: "#/definitions/Seat"}}
        note: {type: [string, "null"]}
      required: [seats]
      additionalProperties: false
      definitions:
        Seat:
          type: object
          properties: {row: {type: integer, exclusiveMinimum: 0}, deck: {type: string, const: main}}
          required: [row]
          additionalProperties: false
turns:
  - calls: [{name: book, arguments: {seats: [{row: 3}]}}]
  - say: The seat is booked.
