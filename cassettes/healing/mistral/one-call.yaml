loopcheck: 1
id: healing/mistral/one-call
title: A call in Mistral's form
tier: policy
fault: leaked-markup
since: 1
why: >-
  This form has no closing marker: the call ends where its JSON does, and a brace inside a string is
  not that place.
source: https://github.com/raullenchai/Rapid-MLX/issues/579
needs: [healing]
policy: {healing: true}
turns:
  - say: &as-sent |-
      [TOOL_CALLS]search[ARGS]{"query": "what does } mean"}
    means:
      or_say: [*as-sent]
      calls: [{name: search, arguments: {query: "what does } mean"}, run: may}]
  - say: &answer It closes a block.
expect:
  text: [*answer, *as-sent]  # a loop that does not know this form leaves it as it came
