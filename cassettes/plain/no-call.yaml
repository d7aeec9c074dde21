loopcheck: 1
id: plain/no-call
title: An answer, with no call
tier: spec
since: 1
why: >-
  A tool on offer need not be used. The text is the answer, and one request is enough.
source: synthetic
prompt: What is the capital of France?
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - say: Paris is the capital of France.
