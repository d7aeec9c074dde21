loopcheck: 1
id: healing/harmony/one-call
title: A call in Harmony's form, without its tokens
tier: policy
fault: leaked-markup
since: 2
why: >-
  The word json is part of the header and not of the name, and nothing but the JSON itself says
  where the call ends.
source: https://github.com/raullenchai/Rapid-MLX/issues/480
needs: [healing]
policy: {healing: true}
turns:
  - say: &as-sent |-
      commentary to=functions.search json{"query": "what does } mean", "filter": {"year": 2020}}
    means:
      or_say: [*as-sent]
      calls:
        - {name: search, arguments: {query: "what does } mean", filter: {year: 2020}}, run: may}
  - say: &answer All done.
expect:
  text: [*answer, *as-sent]  # a loop that does not know this form leaves it as it came
