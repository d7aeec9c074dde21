loopcheck: 1
id: healing/mistral/two-calls
title: Two calls in Mistral's form
tier: policy
fault: leaked-markup
since: 1
why: >-
  Nothing stands between one call and the next. Reading to the end of the text takes the second call
  for part of the first one's arguments.
source: https://github.com/waybarrios/vllm-mlx/pull/631
needs: [healing]
policy: {healing: true}
turns:
  - say: &as-sent |-
      [TOOL_CALLS]get_weather[ARGS]{"city": "Paris"}[TOOL_CALLS]get_time[ARGS]{"zone": "CET"}
    means:
      or_say: [*as-sent]
      calls:
        - {name: get_weather, arguments: {city: Paris}, run: may}
        - {name: get_time, arguments: {zone: CET}, run: may}
  - say: &answer It is a sunny noon in Paris.
expect:
  text: [*answer, *as-sent]  # a loop that does not know this form leaves it as it came
