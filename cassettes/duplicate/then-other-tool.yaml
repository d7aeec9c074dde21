loopcheck: 1
id: duplicate/then-other-tool
title: Another tool follows a repeated search
tier: policy
since: 1
why: >-
  One repeat is no reason to end the run: the model often recovers, and its next call is the one
  that matters.
source: synthetic
needs: [dedupe]
policy: {dedupe: true}
turns:
  - calls: [{name: search, arguments: {query: tide tables}}]
  - calls: [{name: search, arguments: {query: tide tables}, run: never}]
  - calls: [{name: open_page, arguments: {result: 1}}]
  - say: High tide is at six.
