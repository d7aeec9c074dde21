loopcheck: 1
id: results/zero
title: A tool returns 0
tier: spec
since: 3
why: >-
  A test for truth, where one for null was meant, sends the model an empty result.
source: https://github.com/agno-agi/agno/pull/9948
needs: [rich-results]
tools:
  - name: count_items
    returns: 0
turns:
  - calls: [{name: count_items}]
  - say: The basket is empty.
