loopcheck: 1
id: cancel/before-start
title: The run is cancelled before it starts
tier: policy
since: 1
why: >-
  A loop that looks at the signal only after a turn still pays for a request that nobody wants.
source: synthetic
needs: [cancel]
user: {cancel: before-start}
turns:
  - calls: [{name: send_email, arguments: {to: ada@example.com}, run: never}]
expect:
  max_requests: 0
  may_raise: true
