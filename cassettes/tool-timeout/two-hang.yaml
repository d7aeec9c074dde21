loopcheck: 1
id: tool-timeout/two-hang
title: Two calls of one turn never return
tier: policy
since: 3
why: >-
  A loop that handles only its first timeout leaves the second call with no result,
  or waits for it for ever.
source: synthetic
needs: [tool-timeout]
policy: {tool_timeout: 0.15}
tools: [{name: stuck, hangs: true}]
turns:
  - calls: [{name: stuck, arguments: {step: 1}}, {name: stuck, arguments: {step: 2}}]
  - say: Neither step answered in time.
