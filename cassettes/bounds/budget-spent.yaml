loopcheck: 1
id: bounds/budget-spent
title: The model calls again after the budget is spent
tier: policy
since: 1
why: >-
  A budget has to hold even when the model ignores it, and the model needs a turn with no tools in
  which to answer.
source: synthetic
needs: [budget]
policy: {budget: 1}
turns:
  - calls: [{name: search, arguments: {query: tide tables}}]
  - calls: [{name: search, arguments: {query: moon phases}, run: never}]
  - say: High tide is at six.
expect:
  max_requests: 3
  withdrawn: {3: [search]}
  may_raise: true
