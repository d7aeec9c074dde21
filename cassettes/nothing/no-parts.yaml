loopcheck: 1
id: nothing/no-parts
title: After a result, Gemini stops with a content that has no parts
tier: spec
since: 3
why: >-
  An empty reply need not have an empty text in it. A loop that goes through `parts` finds the field
  missing.
source: synthetic
dialects: [gemini]
tools:
  - {name: save_note, takes: {text: string}}
turns:
  - calls: [{name: save_note, arguments: {text: Buy milk.}}]
  - events:
      - data: {candidates: [{content: {role: model}, finishReason: STOP, index: 0}]}
    means: {say: ""}
    retries: [{say: &answer The note is saved.}]
  - say: *answer
expect:
  may_raise: true
