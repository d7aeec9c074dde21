loopcheck: 1
id: healing/qwen-xml/one-call
title: A call in Qwen's XML form
tier: policy
fault: leaked-markup
since: 1
why: >-
  Qwen puts each value on a line of its own. The line breaks around it belong to the markup, not to
  the argument.
source: https://github.com/ollama/ollama/pull/17742
needs: [healing]
policy: {healing: true}
turns:
  - say: &as-sent |-
      <tool_call>
      <function=get_weather>
      <parameter=city>
      Paris
      </parameter>
      </function>
      </tool_call>
    means:
      or_say: [*as-sent]
      calls: [{name: get_weather, arguments: {city: Paris}, run: may}]
  - say: &answer It is sunny in Paris.
expect:
  text: [*answer, *as-sent]  # a loop that does not know this form leaves it as it came
