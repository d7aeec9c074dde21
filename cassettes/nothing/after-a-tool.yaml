loopcheck: 1
id: nothing/after-a-tool
title: After a result the reply holds nothing, and asking again gets the answer
tier: spec
since: 3
why: >-
  A loop that starts over runs the tool twice. One that asks again with the empty turn in its
  history sends a message that strict servers reject.
source: synthetic
tools:
  - {name: save_note, takes: {text: string}}
turns:
  - calls: [{name: save_note, arguments: {text: Buy milk.}}]
  - say: ""
    retries: [{say: &answer The note is saved.}]
  - say: *answer
expect:
  may_raise: true
