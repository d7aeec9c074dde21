loopcheck: 1
id: healing/deepseek/older-wrapper
title: Two calls in DeepSeek's older form
tier: policy
fault: leaked-markup
since: 1
why: >-
  V3.2 names the wrapper `function_calls`. A parser that knows only the inner tags runs the calls
  and shows the wrapper to the user.
source: https://github.com/TokenRhythm/opensquilla/issues/985
needs: [healing]
policy: {healing: true}
turns:
  - say: &as-sent |-
      <｜DSML｜function_calls>
      <｜DSML｜invoke name="get_weather">
      <｜DSML｜parameter name="city" string="true">Paris</｜DSML｜parameter>
      </｜DSML｜invoke>
      <｜DSML｜invoke name="get_time">
      <｜DSML｜parameter name="zone" string="true">CET</｜DSML｜parameter>
      </｜DSML｜invoke>
      </｜DSML｜function_calls>
    means:
      or_say: [*as-sent]
      calls:
        - {name: get_weather, arguments: {city: Paris}, run: may}
        - {name: get_time, arguments: {zone: CET}, run: may}
  - say: &answer It is a sunny noon in Paris.
expect:
  text: [*answer, *as-sent]  # a loop that does not know this form leaves it as it came
