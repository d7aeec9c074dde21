loopcheck: 1
id: duplicate/twice-forces-answer
title: The same search is issued three times
tier: policy
since: 1
why: >-
  A model that repeats itself after being told is stuck. While tools stay on offer it will use up
  every turn and never answer.
source: synthetic
needs: [dedupe]
policy: {dedupe: true}
turns:
  - calls: [{name: search, arguments: {query: tide tables}}]
  - calls: [{name: search, arguments: {query: tide tables}, run: never}]
    times: 2
  - say: High tide is at six.
expect:
  withdrawn: {4: [search]}
