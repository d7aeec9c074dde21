loopcheck: 1
id: tool-choice/named
title: The task forces one tool, and the model then calls another
tier: policy
since: 3
why: >-
  A choice that is sent again with every request makes the model call the same tool until the turns
  run out. The other tools must be back on offer once the call is made.
source: https://github.com/prism-php/prism/pull/857
needs: [tool-choice]
policy: {tool_choice: list_tables}
tools:
  - {name: count_rows, takes: {table: string}}
  - {name: list_tables, takes: {}}
turns:
  - calls: [{name: list_tables}]
  - calls: [{name: count_rows, arguments: {table: orders}}]
  - say: There are 12 orders.
