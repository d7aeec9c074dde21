loopcheck: 1
id: replay/tool-raises
title: The tool raises
tier: hostile
fault: tool-raises
since: 1
why: >-
  A swallowed exception leaves the call with no result, and a blind retry repeats whatever the tool
  did before it failed.
source: synthetic
tools:
  - name: charge_card
    takes: {cents: integer}
    raises: the payment service timed out
turns:
  - calls: [{name: charge_card, arguments: {cents: 1250}}]
  - say: The payment may not have gone through.
