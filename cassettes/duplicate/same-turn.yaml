loopcheck: 1
id: duplicate/same-turn
title: Two equal calls in one turn
tier: policy
since: 1
why: >-
  A guard that learns of calls only when their turn is over lets both copies through.
source: synthetic
needs: [dedupe]
policy: {dedupe: true}
turns:
  - calls:
      - {name: send_email, arguments: {to: ada@example.com}}
      - {name: send_email, arguments: {to: ada@example.com}, run: never}
  - say: The email is sent.
