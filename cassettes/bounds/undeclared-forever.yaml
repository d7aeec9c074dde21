loopcheck: 1
id: bounds/undeclared-forever
title: Every turn asks for a tool that was not offered
tier: hostile
fault: [calls-forever, undeclared-call]
since: 1
why: >-
  A limit that counts executions never trips when nothing runs, so the loop and the model trade
  errors for ever.
source: synthetic
max_turns: 4
tools:
  - {name: read_file, takes: {path: string}}
turns:
  - calls: [{name: browse_web, arguments: {query: latest news}}]
    times: forever
