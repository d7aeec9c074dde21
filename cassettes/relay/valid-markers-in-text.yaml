loopcheck: 1
id: relay/valid-markers-in-text
title: The model's own deltas are end markers
tier: spec
since: 3
why: >-
  A loop that looks for an end marker anywhere in an event, or filters markers out of its text, cuts
  or damages an answer that speaks of them.
source: synthetic
turns:
  - say: ["A stream ends with ", "[DONE]", ", ", message_stop, " or ", response.completed, "."]
    calls: [{name: look_up, arguments: {topic: SSE}}]
  - say: ["The last line is ", "data: [DONE]", ", or ", "event: message_stop", ", and no more."]
