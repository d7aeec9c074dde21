loopcheck: 1
id: schemas/number-choices
title: The choices are numbers, and one is zero
tier: spec
since: 3
why: >-
  Gemini's subset takes only strings as choices. A converter may spell numbers as text or describe
  them, but the tool must still get a number.
source: synthetic
tools:
  - name: rotate
    parameters:
      type: object
      properties:
        degrees: {type: integer, enum: [0, 90, 180]}
      required: [degrees]
turns:
  - calls: [{name: rotate, arguments: {degrees: 0}}]
  - say: It is upright.
