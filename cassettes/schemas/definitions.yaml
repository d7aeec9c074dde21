loopcheck: 1
id: schemas/definitions
title: Definitions are under `definitions`, and refer to one another
tier: spec
since: 3
why: >-
  Draft 7, which Zod and many MCP servers write, has no `$defs`, and wraps a described reference in
  `allOf`. One pass of inlining leaves the inner reference with nothing to refer to.
source: synthetic
tools:
  - name: order
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        line: {allOf: [{$ref: "#/definitions/Line"}], description: What to buy.}
        gift: {type: boolean}
      required: [line]
      definitions:
        Line:
          type: object
          properties: {product: {type: string}, price: {$ref: "#/definitions/Price"}}
          required: [product, price]
        Price:
          type: object
          properties: {cents: {type: integer}, currency: {type: string}}
          required: [cents]
turns:
  - calls: [{name: order, arguments: {line: {product: tea, price: {cents: 350}}}}]
  - say: The tea is ordered.
