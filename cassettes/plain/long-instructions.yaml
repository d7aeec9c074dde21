loopcheck: 1
id: plain/long-instructions
title: The system prompt and a tool's description have several lines
tier: spec
since: 3
why: >-
  The warning often comes last. A loop that sends only the start of an instruction lets the model do
  what the rest forbids.
source: synthetic
system: |-
  You look after the orders of a small bookshop, and answer its staff in short, plain sentences.
  Look an order up before you say anything about it, and give its number in every answer.

  Prices are in euros, and dates are written with the day first.
  Never cancel an order that has been shipped.
tools:
  - name: cancel_order
    description: |-
      Cancel an order.

      The customer is told at once, and this cannot be undone.
    takes: {number: integer}
turns:
  - calls: [{name: cancel_order, arguments: {number: 1204}}]
  - say: Order 1204 is cancelled.
