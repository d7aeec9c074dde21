loopcheck: 1
id: schemas/field-named-ref
title: A field is named `$ref`
tier: spec
since: 3
why: >-
  Among `properties` it is a name. A converter that takes it for a reference drops the field, or
  crashes because it is no string.
source: synthetic
tools:
  - name: add_link
    parameters:
      type: object
      properties:
        link:
          type: object
          properties: {$ref: {type: string}, label: {type: string}}
          required: [$ref]
        page: {type: integer}
      required: [link]
turns:
  - calls: [{name: add_link, arguments: {link: {$ref: "#/pets/0"}}}]
  - say: The link is added.
