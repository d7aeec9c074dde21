loopcheck: 1
id: tool-choice/tool-fails
title: The forced tool fails
tier: policy
since: 3
why: >-
  A loop that frees the choice only after a success makes the model call a broken tool again and
  again, and the user never hears of the failure.
source: synthetic
needs: [tool-choice]
policy: {tool_choice: list_tables}
tools:
  - {name: list_tables, takes: {}, raises: the database is down}
turns:
  - calls: [{name: list_tables}]
  - say: The database is down.
expect: {may_raise: true}
