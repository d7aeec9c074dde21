loopcheck: 1
id: tool-timeout/then-another-message
title: A tool is given up, ends after all, and the user goes on
tier: policy
since: 3
why: >-
  The late result is stored beside the error, so that one call has two.
source: synthetic
needs: [tool-timeout, session]
policy: {tool_timeout: 0.3}
prompt: Run both steps.
tools: [{name: fast}, {name: stuck, hangs: true}]
turns:
  - calls: [{name: fast}, {name: stuck}]
  - say: One of the two worked.
then:
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
