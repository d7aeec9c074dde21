loopcheck: 1
id: healing/well-formed
title: A call is written as text
tier: policy
fault: leaked-markup
since: 1
why: >-
  A server with no parser for its model's call format passes the markup on as content. Unrecovered,
  it becomes the answer and nothing runs.
source: https://github.com/vllm-project/vllm/issues/28297
needs: [healing]
policy: {healing: true}
turns:
  - say: '<tool_call>{"name": "get_weather", "arguments": {"city": "Paris"}}</tool_call>'
    means:
      calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
expect:
  hidden: [<tool_call>, </tool_call>]
