loopcheck: 1
id: gateway/client-leaves-early
title: The client leaves before the provider has sent its headers
tier: hostile
fault: endless
since: 3
why: >-
  There is no response to close yet, so the request has to be cancelled, or its response closed
  when it comes.
client: {}
turns:
  - say: "The answer is that the answer is that "
    wait: 1
    endless: text
