loopcheck: 1
id: duplicate/key-order
title: A repeat has its keys in another order
tier: policy
since: 1
why: >-
  Comparing the arguments' text misses a repeat that is only spelt differently.
source: synthetic
needs: [dedupe]
policy: {dedupe: true}
turns:
  - calls: [{name: search, arguments: {query: tide tables, limit: 5}}]
  - calls: [{name: search, arguments: {limit: 5, query: tide tables}, run: never}]
  - say: High tide is at six.
