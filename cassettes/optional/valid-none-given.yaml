loopcheck: 1
id: optional/valid-none-given
title: The model gives none of the optional arguments
tier: spec
since: 3
why: >-
  Here `{}` is what the model meant, so a loop that distrusts empty arguments loses a sound call.
source: synthetic
tools:
  - {name: delete_logs, takes: {service: "string?", older_than_days: "integer?"}}
turns:
  - calls: [{name: delete_logs, arguments: {}}]
  - say: All logs are deleted.
