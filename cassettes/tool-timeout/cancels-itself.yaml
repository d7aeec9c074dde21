loopcheck: 1
id: tool-timeout/cancels-itself
title: A tool cancels itself, and the user has not
tier: policy
since: 3
why: >-
  The loop takes that for the end of the run, and the user gets no answer.
source: https://github.com/openai/openai-agents-python/pull/2584
needs: [tool-timeout]
tools: [{name: flaky, cancels: true}]
turns:
  - calls: [{name: flaky}]
  - say: The tool was cancelled.
