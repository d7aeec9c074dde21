loopcheck: 1
id: ids/healed-across-turns
title: A text-form call on each of two turns
tier: policy
fault: leaked-markup
since: 1
why: >-
  Calls written as text have no id. A counter that starts again on each turn gives both calls the
  same one.
source: synthetic
needs: [healing]
policy: {healing: true}
turns:
  - say: '<tool_call>{"name": "get_weather", "arguments": {"city": "Paris"}}</tool_call>'
    means:
      calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: '<tool_call>{"name": "get_weather", "arguments": {"city": "Oslo"}}</tool_call>'
    means:
      calls: [{name: get_weather, arguments: {city: Oslo}}]
  - say: Paris is sunny and Oslo is not.
expect:
  hidden: [<tool_call>]
