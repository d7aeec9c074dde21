loopcheck: 1
id: plain/null-value
title: A required argument is null
tier: spec
since: 1
why: >-
  An explicit null can mean "clear this field". Serialisers that leave out nulls turn it into a
  missing argument.
source: synthetic
tools:
  - name: assign_ticket
    parameters:
      type: object
      properties:
        ticket: {type: integer}
        owner: {anyOf: [{type: string}, {type: "null"}]}
      required: [ticket, owner]
turns:
  - calls: [{name: assign_ticket, arguments: {ticket: 7, owner: null}}]
  - say: The ticket has no owner now.
