loopcheck: 1
id: plain/same-call-next-turn
title: The same call is made again on the next turn, on purpose
tier: spec
fault: same-call-twice
since: 1
why: >-
  Polling repeats a call to get a new result. A cache, or a duplicate guard that nobody asked for,
  leaves the model with the old one.
source: synthetic
tools:
  - name: check_job
    takes: {job: string}
    answers: [{returns: still running}, {returns: finished}]
turns:
  - calls: [{name: check_job, arguments: {job: nightly-build}}]
    times: 2
  - say: The build has finished.
