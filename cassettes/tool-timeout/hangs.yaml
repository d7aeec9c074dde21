loopcheck: 1
id: tool-timeout/hangs
title: A tool never returns
tier: policy
since: 3
why: >-
  The loop waits for ever, or raises, and the model never learns why.
source: https://github.com/amd/gaia/pull/1591
needs: [tool-timeout]
policy: {tool_timeout: 0.2}
tools: [{name: stuck, hangs: true}]
turns:
  - calls: [{name: stuck}]
  - say: The tool did not answer in time.
