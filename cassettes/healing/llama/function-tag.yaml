loopcheck: 1
id: healing/llama/function-tag
title: A call in Llama's function tag holds the closing tag in a string
tier: policy
fault: leaked-markup
since: 2
why: >-
  The body is JSON, so the call ends at the first closing tag outside a string. A lazy pattern stops
  too soon and leaves the rest as text.
source: https://github.com/vllm-project/vllm/pull/47612
needs: [healing]
policy: {healing: true}
turns:
  - say: &as-sent |-
      <function=search>{"query": "what does </function> close"}</function>
    means:
      or_say: [*as-sent]
      calls:
        - {name: search, arguments: {query: what does </function> close}, run: may}
  - say: &answer All done.
expect:
  text: [*answer, *as-sent]  # a loop that does not know this form leaves it as it came
