loopcheck: 1
id: healing/qwen-xml/typed-values
title: Qwen's XML values take their types from the schema
tier: policy
fault: leaked-markup
since: 1
why: >-
  Every value is bare text. Guessing turns a postcode into a number, and not converting at all makes
  `false` a true string.
source: https://github.com/waybarrios/vllm-mlx/pull/55
needs: [healing]
policy: {healing: true}
tools:
  - {name: get_forecast, takes: {postcode: string, days: integer, hourly: boolean}}
turns:
  - say: &as-sent |-
      <tool_call>
      <function=get_forecast>
      <parameter=postcode>
      75001
      </parameter>
      <parameter=days>
      3
      </parameter>
      <parameter=hourly>
      false
      </parameter>
      </function>
      </tool_call>
    means:
      or_say: [*as-sent]
      calls:
        - {name: get_forecast, arguments: {postcode: "75001", days: 3, hourly: false}, run: may}
  - say: &answer It is sunny in Paris.
expect:
  text: [*answer, *as-sent]  # a loop that does not know this form leaves it as it came
