loopcheck: 1
id: duplicate/later-turn
title: A search is repeated after another tool
tier: policy
since: 1
why: >-
  A guard that compares only with the last call misses the repeat. One that reacts by taking tools
  away strands the model.
source: synthetic
needs: [dedupe]
policy: {dedupe: true}
turns:
  - calls: [{name: search, arguments: {query: tide tables}}]
  - calls: [{name: open_page, arguments: {result: 1}}]
  - calls: [{name: search, arguments: {query: tide tables}, run: never}]
  - say: High tide is at six.
expect:
  offered: {4: [search, open_page]}
