loopcheck: 1
id: nothing/first-reply
title: The first reply is whole and holds nothing, however often it is asked for
tier: spec
since: 3
why: >-
  A loop may return nothing, raise, or ask again a few times. One that reads the first part of the
  reply crashes, and one that asks until there is text never ends.
source: synthetic
tools:
  - {name: save_note, takes: {text: string}}
turns:
  - {say: "", times: forever}
expect:
  may_raise: true
