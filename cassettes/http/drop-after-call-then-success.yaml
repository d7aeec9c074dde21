loopcheck: 1
id: http/drop-after-call-then-success
title: The connection drops after a whole call, and a retry repeats it
tier: hostile
fault: cut
since: 1
why: >-
  A loop that runs a call as soon as it parses, and then retries the broken request, runs it twice.
source: synthetic
turns:
  - calls: [{name: charge_card, arguments: {cents: 1250}}]
    truncate: finish
    ending: cut
    retries:
      - calls: [{name: charge_card, arguments: {cents: 1250}}]
  - say: The payment went through.
