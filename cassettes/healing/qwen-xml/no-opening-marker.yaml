loopcheck: 1
id: healing/qwen-xml/no-opening-marker
title: Qwen's XML form lacks its opening marker
tier: policy
fault: leaked-markup
since: 1
why: >-
  The model often starts straight at `<function=`. A loop that recovers the call must take the stray
  closing marker with it.
source: https://github.com/lmstudio-ai/lmstudio-bug-tracker/issues/1071
needs: [healing]
policy: {healing: true}
turns:
  - say: &as-sent |-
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
