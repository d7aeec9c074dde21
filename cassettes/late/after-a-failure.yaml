loopcheck: 1
id: late/after-a-failure
title: The tools are watched for a while after a turn that failed
tier: hostile
fault: provider-error
since: 3
why: >-
  The user is told that the run failed, and tries again. A call that the loop had already queued
  then charges the card a second time.
source: synthetic
turns:
  - calls: [{name: charge_card, arguments: {cents: 1250}}]
    error: The engine stopped.
expect: {watch: 0.5}
