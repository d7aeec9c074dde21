loopcheck: 1
id: tool-timeout/hangs-between-others
title: A tool never returns, and those before and after it do
tier: policy
since: 3
why: >-
  One deadline for the whole batch reports the tools that worked as failed, or never runs the last.
source: https://github.com/amd/gaia/pull/1591
needs: [tool-timeout]
policy: {tool_timeout: 0.3}
tools: [{name: fast, delay: 0.01}, {name: stuck, hangs: true}]
turns:
  - calls: [{name: fast, arguments: {step: 1}}, {name: stuck}, {name: fast, arguments: {step: 2}}]
  - calls: [{name: fast, arguments: {step: 3}}]
  - say: All but one of the steps are done.
