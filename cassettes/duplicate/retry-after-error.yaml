loopcheck: 1
id: duplicate/retry-after-error
title: A call fails and is issued again
tier: policy
fault: tool-raises
since: 1
why: >-
  Only a success makes a duplicate. Remembering failures too turns a passing outage into a call that
  can never be made.
source: synthetic
needs: [dedupe]
policy: {dedupe: true}
tools:
  - name: search
    takes: {query: string}
    answers: [{raises: the index is busy}, {returns: high tide at 06:00}]
turns:
  - calls: [{name: search, arguments: {query: tide tables}}]
    times: 2
  - say: High tide is at six.
