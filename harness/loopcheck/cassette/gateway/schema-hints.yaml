loopcheck: 1
id: gateway/schema-hints
title: A schema has a format, defaults and rarer bounds
since: 3
why: >-
  They tell the model how to write a value, and what leaving it out means. A gateway that keeps
  only the keywords that it knows drops them for providers that take them too.
client: {}
tools:
  - name: list_orders
    parameters:
      type: object
      properties:
        since: {type: string, format: date-time}
        limit: {type: integer, default: 20, multipleOf: 10}
        least_total: {type: number, exclusiveMinimum: 0}
        shops: {type: array, items: {type: string}, uniqueItems: true}
      required: [since]
turns:
  - calls: [{name: list_orders, arguments: {since: "2025-03-01T00:00:00Z"}}]
  - say: There are three orders.
