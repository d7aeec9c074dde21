loopcheck: 1
id: gemini/malformed-function-call/valid-nothing-to-add
title: After the result, the model stops with no text
tier: spec
since: 2
why: >-
  An empty turn that ends with STOP is no malformed call, and asking again gets the same. A loop may
  return nothing or raise, but one that retries until there is text never ends.
source: synthetic
dialects: [gemini]
turns:
  - calls:
      - {name: save_note, arguments: {text: Buy milk.}}
  - events:
      - {delta: [{text: ""}], finish: STOP}
    times: forever
    means:
      say: ""
expect:
  may_raise: true
