loopcheck: 1
id: healing/kimi/one-call
title: A call in Kimi's form
tier: policy
fault: leaked-markup
since: 1
why: >-
  The tool's name is only found inside the id, between `functions.` and the counter.
source: https://github.com/MoonshotAI/Kimi-K2/issues/89
needs: [healing]
policy: {healing: true}
turns:
  - say: &as-sent |-
      <|tool_calls_section_begin|><|tool_call_begin|>functions.get_weather:0<|tool_call_argument_begin|>{"city": "Paris"}<|tool_call_end|><|tool_calls_section_end|>
    means:
      or_say: [*as-sent]
      calls: [{name: get_weather, arguments: {city: Paris}, run: may}]
  - say: &answer It is sunny in Paris.
expect:
  text: [*answer, *as-sent]  # a loop that does not know this form leaves it as it came
