loopcheck: 1
id: tool-choice/retried
title: The request that forces a call is turned away once
tier: policy
since: 3
why: >-
  A loop that clears the choice as soon as it has sent it loses it on the retry, and the model
  answers without the lookup.
source: synthetic
needs: [tool-choice]
policy: {tool_choice: list_tables}
turns:
  - status: 429
    headers: {retry-after: "0", retry-after-ms: "10"}
    retries:
      - calls: [{name: list_tables}]
  - say: There is one table.
