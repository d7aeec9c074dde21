loopcheck: 1
id: plain/nested-values
title: Arguments hold nested objects and lists
tier: spec
since: 1
why: >-
  Fragments end just after inner braces. A loop that takes a closing brace for the end of the call
  runs it early.
source: synthetic
turns:
  - calls:
      - name: place_order
        arguments:
          customer: {name: Ada, address: {city: Paris, floor: 3}}
          lines: [{item: tea, sizes: [[1, 2], [3]]}, {item: jam, sizes: []}]
    fragment: 1
  - say: The order is placed.
