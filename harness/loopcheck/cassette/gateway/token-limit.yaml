loopcheck: 1
id: gateway/token-limit
title: The client's token limit ends the answer
fault: token-limit
since: 3
why: >-
  The limit is the client's only hold on cost, and the finish reason is its only way to know that
  the answer is not whole.
client: {max_tokens: 300}
turns:
  - say: It is safe to delete the folder, once you
    finish: length
