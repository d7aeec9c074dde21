loopcheck: 1
id: healing/glm/typed-values
title: A call in GLM's form
tier: policy
fault: leaked-markup
since: 1
why: >-
  GLM uses the same outer markers as the JSON form, with untyped keys and values inside. A loop that
  strips the block without understanding it loses the call.
source: https://github.com/vllm-project/vllm/pull/47190
needs: [healing]
policy: {healing: true}
tools:
  - {name: get_forecast, takes: {postcode: string, days: integer, hourly: boolean}}
turns:
  - say: &as-sent |-
      <tool_call>get_forecast<arg_key>postcode</arg_key><arg_value>75001</arg_value><arg_key>days</arg_key><arg_value>3</arg_value><arg_key>hourly</arg_key><arg_value>false</arg_value></tool_call>
    means:
      or_say: [*as-sent]
      calls:
        - {name: get_forecast, arguments: {postcode: "75001", days: 3, hourly: false}, run: may}
  - say: &answer It is sunny in Paris.
expect:
  text: [*answer, *as-sent]  # a loop that does not know this form leaves it as it came
