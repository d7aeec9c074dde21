loopcheck: 1
id: gateway/slow-error
title: An error comes after two seconds of silence
tier: hostile
fault: error-status
since: 3
why: >-
  A gateway that has started its own stream by then must still tell the client.
client: {}
turns:
  - status: 400
    error: The prompt is too long.
    wait: 2
