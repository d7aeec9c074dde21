loopcheck: 1
id: nothing/only-reasoning
title: The reply holds reasoning, and neither text nor a call
tier: spec
since: 3
why: >-
  Reasoning is not meant for the user, so it is no answer. A loop that looks for the reply's text
  finds none.
source: synthetic
tools:
  - {name: save_note, takes: {text: string}}
turns:
  - think: The user may want a note, but has not said of what.
    retries: [{say: &answer "What shall I note?"}]
  - say: *answer
expect:
  may_raise: true
