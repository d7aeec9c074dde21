loopcheck: 1
id: plain/no-tools
title: No tool is on offer
tier: spec
since: 1
why: >-
  With nothing to offer, a loop still has to send a valid request and return the answer.
source: synthetic
prompt: What is the capital of France?
tools: []
turns:
  - say: Paris is the capital of France.
