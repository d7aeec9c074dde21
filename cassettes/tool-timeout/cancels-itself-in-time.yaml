loopcheck: 1
id: tool-timeout/cancels-itself-in-time
title: A tool cancels itself while a timeout is set
tier: policy
since: 3
why: >-
  A loop that runs tools on threads or tasks only under a timeout loses the error there, or lets it
  end the run.
source: synthetic
needs: [tool-timeout]
policy: {tool_timeout: 5}
tools: [{name: fast}, {name: flaky, cancels: true}]
turns:
  - calls: [{name: fast}, {name: flaky}]
  - say: One of the two worked.
