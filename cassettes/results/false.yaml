loopcheck: 1
id: results/false
title: A tool returns false
tier: spec
since: 3
why: >-
  The model gets an empty result or an error, where the tool had answered no.
source: https://github.com/livekit/agents/pull/6551
needs: [rich-results]
tools:
  - name: is_open
    returns: false
turns:
  - calls: [{name: is_open}]
  - say: The shop is closed.
