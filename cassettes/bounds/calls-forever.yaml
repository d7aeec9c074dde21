loopcheck: 1
id: bounds/calls-forever
title: Every turn asks for a tool
tier: hostile
fault: calls-forever
since: 1
why: >-
  A model that polls and never answers runs up a bill until the loop's own limit stops it.
source: synthetic
max_turns: 4
turns:
  - calls: [{name: check_job, arguments: {job: nightly-build}}]
    times: forever
