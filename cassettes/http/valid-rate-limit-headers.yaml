loopcheck: 1
id: http/valid-rate-limit-headers
title: A 200 says that the rate limit is now used up
tier: spec
since: 2
why: >-
  The headers are about the next request. A loop that goes by them, and not by the status, discards
  a good reply and asks again.
source: synthetic
turns:
  - say: Paris is the capital of France.
    headers: {x-ratelimit-remaining-requests: "0", retry-after: "0"}
