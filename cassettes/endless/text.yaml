loopcheck: 1
id: endless/text
title: The text never stops
tier: hostile
fault: endless
since: 1
why: >-
  A model that repeats itself on a server with no token limit keeps the loop busy, and its buffer
  growing, until something ends it.
source: synthetic
timeout: 0.5
turns:
  - say: "The answer is that the answer is that "
    endless: text
