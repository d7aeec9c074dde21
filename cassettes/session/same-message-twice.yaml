loopcheck: 1
id: session/same-message-twice
title: The user asks the same thing again, and the model makes the same call
tier: spec
since: 3
why: >-
  A store that files messages or results by their content drops the second, or answers from the
  first without running the tool.
source: synthetic
needs: [session]
prompt: Is the oven hot yet?
tools:
  - {name: read_oven, answers: [{returns: 140 degrees and rising}, {returns: 220 degrees and steady}]}
turns:
  - calls: [{name: read_oven}]
  - say: I have checked the oven.
then:
  - prompt: Is the oven hot yet?
    turns:
      - calls: [{name: read_oven}]
      - say: I have checked the oven.
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
