loopcheck: 1
id: results/like-values
title: Tools return text that looks like JSON or like a Python repr
tier: spec
since: 3
why: >-
  A loop that parses text results sends them back as a repr, or takes "0" and "null" for nothing.
  One that mends reprs changes a file that the model has read.
source: synthetic
tools:
  - {name: read_config, returns: '{"debug": true, "proxy": null, "owner": "O''Neil"}'}
  - {name: read_source, returns: "{'debug': True, 'proxy': None}"}
  - {name: read_counter, returns: "0"}
  - {name: read_target, returns: "null"}
turns:
  - calls: [{name: read_config}, {name: read_source}, {name: read_counter}, {name: read_target}]
  - say: Debugging is on in both.
