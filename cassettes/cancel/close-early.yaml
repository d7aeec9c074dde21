loopcheck: 1
id: cancel/close-early
title: The consumer closes the event stream after one event
tier: policy
since: 1
why: >-
  When a user closes the tab, a provider stream that is left open goes on generating, and billing,
  with nobody reading.
source: synthetic
needs: [cancel]
user: {close: first-event}
turns:
  - say: Here is the first chapter of a very long story, with many more to come.
    truncate: finish
    ending: hold
expect:
  max_requests: 1
  may_raise: true
