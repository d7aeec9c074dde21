loopcheck: 1
id: healing/glm/no-arguments
title: A call in GLM's form has no arguments
tier: policy
fault: unmarked-call
since: 1
why: >-
  With no `<arg_key>` to end the name, parsers take the closing tag for part of it.
source: https://github.com/fw-ai-external/python-sdk/issues/119
needs: [healing]
policy: {healing: true}
turns:
  - say: &as-sent |-
      <tool_call>list_cities</tool_call>
    means:
      or_say: [*as-sent]
      calls: [{name: list_cities, run: may}]
  - say: &answer I know Paris and Oslo.
expect:
  text: [*answer, *as-sent]  # a loop that does not know this form leaves it as it came
