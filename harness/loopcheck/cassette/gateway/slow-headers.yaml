loopcheck: 1
id: gateway/slow-headers
title: The provider takes three seconds to send its headers
since: 3
why: >-
  A long prompt or a queue delays the first byte. A gateway must wait, and must not ask a second
  time.
client: {}
turns:
  - say: It is sunny in Paris.
    wait: 3
