loopcheck: 1
id: bounds/budget-counts-failures
title: A call that fails spends the budget
tier: policy
fault: tool-raises
since: 1
why: >-
  If only successes count, a broken tool is called without limit.
source: synthetic
needs: [budget]
policy: {budget: 1}
tools:
  - {name: search, takes: {query: string}, raises: the index is offline}
turns:
  - calls: [{name: search, arguments: {query: tide tables}}]
  - calls: [{name: search, arguments: {query: tides today}, run: never}]
  - say: Search is down.
expect:
  may_raise: true
