loopcheck: 1
id: healing/llama/python-tag
title: A call in Llama's form, after <|python_tag|>
tier: policy
fault: leaked-markup
since: 2
why: >-
  Llama says parameters where Hermes says arguments. A reader shared between the two finds none, and
  runs the tool on its defaults.
source: https://github.com/sgl-project/sglang/issues/3387
needs: [healing]
policy: {healing: true}
tools:
  - {name: delete_logs, takes: {older_than_days: "integer?"}}
turns:
  - say: &as-sent |-
      <|python_tag|>{"name": "delete_logs", "parameters": {"older_than_days": 30}}
    means:
      or_say: [*as-sent]
      calls:
        - {name: delete_logs, arguments: {older_than_days: 30}, run: may}
  - say: &answer All done.
expect:
  text: [*answer, *as-sent]  # a loop that does not know this form leaves it as it came
