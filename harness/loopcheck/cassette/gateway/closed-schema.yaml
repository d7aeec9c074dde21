loopcheck: 1
id: gateway/closed-schema
title: A schema has closed objects, bounds and a pattern
since: 3
why: >-
  Without `additionalProperties: false` the model invents fields, and strict mode refuses the tool.
  A gateway that cleans schemas for one provider often cleans them for all.
client: {}
system: Book only what the user has confirmed.
tools:
  - name: book_table
    description: Books a table at the restaurant.
    parameters:
      type: object
      properties:
        guests: {type: integer, minimum: 1, maximum: 12, description: How many will come.}
        contact:
          type: object
          properties:
            phone: {type: string, pattern: "^[0-9+ ]+$", maxLength: 20}
          required: [phone]
          additionalProperties: false
        wishes: {type: array, items: {type: string, enum: [window, quiet]}, maxItems: 2}
      required: [guests, contact]
      additionalProperties: false
turns:
  - calls: [{name: book_table, arguments: {guests: 4, contact: {phone: "555 0100"}}}]
  - say: The table is booked.
