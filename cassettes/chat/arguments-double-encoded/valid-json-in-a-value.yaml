loopcheck: 1
id: chat/arguments-double-encoded/valid-json-in-a-value
title: The only parameter is named arguments, and is JSON text
tier: spec
since: 1
why: >-
  Unwrapping whatever parses hands the tool the keys of its own argument.
source: synthetic
turns:
  - calls:
      - {name: queue_job, arguments: {arguments: '{"city":"Oslo"}'}}
  - say: All done.
