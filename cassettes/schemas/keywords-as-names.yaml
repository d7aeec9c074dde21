loopcheck: 1
id: schemas/keywords-as-names
title: Parameters are named like the keywords of a schema
tier: spec
since: 3
why: >-
  A converter that strips `title` or `default` wherever it finds them removes parameters too. One
  that reads every `type` or `properties` as a keyword trips over them.
source: synthetic
tools:
  - name: add_field
    parameters:
      type: object
      properties:
        title: {type: string}
        type: {type: string}
        description: {type: string}
        default: {type: string}
        required: {type: boolean}
        properties:
          type: object
          properties:
            title: {type: string}
            format: {type: string}
            pattern: {type: string}
            examples: {type: string}
            items: {type: integer}
            enum: {type: boolean}
            const: {type: boolean}
            definitions: {type: string}
            additionalProperties: {type: boolean}
          required: [title]
      required: [title, type, properties]
turns:
  - calls:
      - name: add_field
        arguments: {title: Age, type: STRING, default: none, required: true, properties: {title: Years, items: 2}}
  - say: The field is added.
