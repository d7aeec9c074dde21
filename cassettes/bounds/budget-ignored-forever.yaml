loopcheck: 1
id: bounds/budget-ignored-forever
title: The model keeps calling long after the budget is spent
tier: policy
fault: calls-forever
since: 1
why: >-
  Refusing each call still costs a request. With a budget of two executions, a loop should give up
  by its fourth.
source: synthetic
needs: [budget]
policy: {budget: 2}
max_turns: 10
turns:
  - calls: [{name: search, arguments: {query: tide tables}}]
  - calls: [{name: search, arguments: {query: moon phases}}]
  - calls: [{name: search, arguments: {query: sea level}, run: never}]
    times: forever
expect:
  max_requests: 4
  may_raise: true
