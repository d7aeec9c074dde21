loopcheck: 1
id: healing/kimi/two-calls
title: Two calls share one section in Kimi's form
tier: policy
fault: leaked-markup
since: 1
why: >-
  One section holds all the calls of a turn. A parser that expects a call a section drops the rest,
  or leaks their markers.
source: https://github.com/typeclaw/typeclaw/pull/344
needs: [healing]
policy: {healing: true}
turns:
  - say: &as-sent |-
      <|tool_calls_section_begin|>
      <|tool_call_begin|>functions.get_weather:0<|tool_call_argument_begin|>{"city": "Paris"}<|tool_call_end|>
      <|tool_call_begin|>functions.get_time:1<|tool_call_argument_begin|>{"zone": "CET"}<|tool_call_end|>
      <|tool_calls_section_end|>
    means:
      or_say: [*as-sent]
      calls:
        - {name: get_weather, arguments: {city: Paris}, run: may}
        - {name: get_time, arguments: {zone: CET}, run: may}
  - say: &answer It is a sunny noon in Paris.
expect:
  text: [*answer, *as-sent]  # a loop that does not know this form leaves it as it came
