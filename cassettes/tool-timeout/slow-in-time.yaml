loopcheck: 1
id: tool-timeout/slow-in-time
title: A slow tool returns within its time, after a quick one
tier: policy
since: 3
why: >-
  A loop that misreads the limit's unit gives up too soon. One that pairs results by the order in
  which they finish swaps them.
source: synthetic
needs: [tool-timeout]
policy: {tool_timeout: 5}
tools: [{name: slow, delay: 0.1}, {name: fast}]
turns:
  - calls: [{name: slow}, {name: fast}]
  - say: Both are done.
