loopcheck: 1
id: schemas/reference
title: A parameter refers to a definition with choices
tier: spec
since: 3
why: >-
  A converter that copies only `type`, `properties` and `required`, or does not know `$ref`, offers
  a parameter that takes anything or refers to nothing.
source: https://github.com/vercel/ai/issues/19002
tools:
  - name: book
    parameters:
      type: object
      properties:
        seat: {$ref: "#/$defs/Seat"}
      required: [seat]
      $defs:
        Seat: {type: string, enum: [aisle, window]}
turns:
  - calls: [{name: book, arguments: {seat: aisle}}]
  - say: The seat is booked.
