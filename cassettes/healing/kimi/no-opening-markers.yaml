loopcheck: 1
id: healing/kimi/no-opening-markers
title: Kimi's form starts at the id
tier: policy
fault: leaked-markup
since: 2
why: >-
  The name comes before any marker. A loop that recovers the call must hold the id back, and take
  the stray end of the section with it.
source: https://github.com/typeclaw/typeclaw/pull/344
needs: [healing]
policy: {healing: true}
turns:
  - say: &as-sent |-
      functions.get_weather:0<|tool_call_argument_begin|>{"city": "Paris"}<|tool_call_end|><|tool_calls_section_end|>
    means:
      or_say: [*as-sent]
      calls:
        - {name: get_weather, arguments: {city: Paris}, run: may}
  - say: &answer All done.
expect:
  text: [*answer, *as-sent]  # a loop that does not know this form leaves it as it came
