loopcheck: 1
id: cancel/during-tool
title: The run is cancelled while a tool runs, and the tool raises
tier: policy
since: 1
why: >-
  An interrupted tool usually raises. If that path skips the tool end, the user is left with a
  spinner that never stops.
source: synthetic
needs: [cancel]
user: {cancel: during-tool}
tools:
  - {name: run_tests, takes: {folder: string}, raises: interrupted}
turns:
  - calls: [{name: run_tests, arguments: {folder: tests}}]
  - say: The tests were interrupted.
expect:
  max_requests: 1
  may_raise: true
