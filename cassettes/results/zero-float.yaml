loopcheck: 1
id: results/zero-float
title: A tool returns 0.0
tier: spec
since: 3
why: >-
  A balance of nothing is an answer, and a test for truth drops it.
source: https://github.com/livekit/agents/pull/6551
needs: [rich-results]
tools:
  - name: get_balance
    returns: 0.0
turns:
  - calls: [{name: get_balance}]
  - say: You owe nothing.
