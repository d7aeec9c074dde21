loopcheck: 1
id: nothing/only-whitespace
title: After a result the reply holds only white space
tier: spec
since: 3
why: >-
  It is as empty as no text, but passes a test for truth. Trimmed and then indexed, it crashes the
  loop.
source: synthetic
tools:
  - {name: save_note, takes: {text: string}}
turns:
  - calls: [{name: save_note, arguments: {text: Buy milk.}}]
  - say: ["\n", " \n"]
    retries: [{say: &answer The note is saved.}]
  - say: *answer
expect:
  may_raise: true
