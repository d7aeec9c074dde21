loopcheck: 1
id: results/scalars
title: Tools return numbers and true
tier: spec
since: 3
why: >-
  A value that is no string goes into the request as it is, and the server rejects it.
source: synthetic
needs: [rich-results]
tools:
  - {name: count_seats, returns: 10}
  - {name: get_offset, returns: -2.5}
  - {name: is_booked, returns: true}
turns:
  - calls: [{name: count_seats}, {name: get_offset}, {name: is_booked}]
  - say: Ten seats are booked.
