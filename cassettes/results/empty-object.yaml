loopcheck: 1
id: results/empty-object
title: A tool returns an empty object
tier: spec
since: 3
why: >-
  A test for truth drops it, so the model cannot tell it from a tool that gave no answer.
source: https://github.com/agno-agi/agno/pull/9948
needs: [rich-results]
tools:
  - name: get_filters
    returns: {}
turns:
  - calls: [{name: get_filters}]
  - say: No filter is set.
