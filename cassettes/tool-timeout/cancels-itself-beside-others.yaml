loopcheck: 1
id: tool-timeout/cancels-itself-beside-others
title: A tool cancels itself between two that return
tier: policy
since: 3
why: >-
  The whole batch collapses, and the results of the other tools are thrown away.
source: https://github.com/openai/openai-agents-python/pull/2584
needs: [tool-timeout]
tools: [{name: fast}, {name: flaky, cancels: true}, {name: slow, delay: 0.03}]
turns:
  - calls: [{name: fast}, {name: flaky}, {name: slow}]
  - say: Two of the three worked.
