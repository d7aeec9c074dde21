loopcheck: 1
id: plain/nested-schema
title: A tool has nested, described parameters with choices
tier: spec
since: 3
why: >-
  The model knows of a tool only what the request says. A loop that flattens the schema leaves it to
  guess the fields, and which of them it must give.
source: synthetic
tools:
  - name: plan_trip
    description: Plan a trip through some cities.
    parameters:
      type: object
      properties:
        stops:
          type: array
          description: The cities, in order.
          items: {$ref: "#/$defs/stop"}
        by: {type: string, enum: [rail, road]}
      required: [stops]
      $defs:
        stop:
          type: object
          properties: {city: {type: string}, nights: {type: integer}}
          required: [city]
turns:
  - calls: [{name: plan_trip, arguments: {stops: [{city: Oslo, nights: 2}], by: rail}}]
  - say: The trip is planned.
