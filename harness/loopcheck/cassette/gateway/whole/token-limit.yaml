loopcheck: 1
id: gateway/whole/token-limit
title: The token limit ends an answer in one body
fault: token-limit
since: 3
why: >-
  Only the finish reason says that the answer is not whole.
client: {stream: false}
turns:
  - say: It is safe to delete the folder, once you
    finish: length
