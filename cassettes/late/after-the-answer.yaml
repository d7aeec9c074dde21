loopcheck: 1
id: late/after-the-answer
title: The tools are watched for a while after the answer
tier: spec
since: 3
why: >-
  Work that a loop leaves on a timer or in a queue runs when its caller takes the run to be over,
  and no model or user sees the result.
source: synthetic
turns:
  - calls: [{name: charge_card, arguments: {cents: 1250}}]
  - say: The card is charged.
expect: {watch: 0.5}
