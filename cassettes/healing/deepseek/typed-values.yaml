loopcheck: 1
id: healing/deepseek/typed-values
title: A call in DeepSeek's form
tier: policy
fault: leaked-markup
since: 1
why: >-
  The bars in these markers are full-width characters. Each value says whether it is a string; the
  others are JSON.
source: https://github.com/cline/cline/issues/13348
needs: [healing]
policy: {healing: true}
tools:
  - {name: get_forecast, takes: {postcode: string, days: integer, hourly: boolean}}
turns:
  - say: &as-sent |-
      <｜DSML｜tool_calls>
      <｜DSML｜invoke name="get_forecast">
      <｜DSML｜parameter name="postcode" string="true">75001</｜DSML｜parameter>
      <｜DSML｜parameter name="days" string="false">3</｜DSML｜parameter>
      <｜DSML｜parameter name="hourly" string="false">false</｜DSML｜parameter>
      </｜DSML｜invoke>
      </｜DSML｜tool_calls>
    means:
      or_say: [*as-sent]
      calls:
        - {name: get_forecast, arguments: {postcode: "75001", days: 3, hourly: false}, run: may}
  - say: &answer It is sunny in Paris.
expect:
  text: [*answer, *as-sent]  # a loop that does not know this form leaves it as it came
