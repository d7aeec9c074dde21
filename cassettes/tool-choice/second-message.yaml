loopcheck: 1
id: tool-choice/second-message
title: Each of two messages begins with a forced call
tier: policy
since: 3
why: >-
  A loop that frees the choice on an object that it keeps, or because the history holds a result,
  forces a call for the first message only.
source: synthetic
needs: [tool-choice, session]
policy: {tool_choice: lookup}
prompt: Where is order 7?
turns:
  - calls: [{name: lookup, arguments: {order: 7}}]
  - say: Order 7 is in Bergen.
then:
  - prompt: And order 8?
    turns:
      - calls: [{name: lookup, arguments: {order: 8}}]
      - say: Order 8 is in Oslo.
