loopcheck: 1
id: healing/two-calls
title: Two text-form calls in one turn
tier: policy
fault: leaked-markup
since: 1
why: >-
  A greedy pattern runs from the first opening marker to the last closing one, and a single search
  finds only the first call.
source: synthetic
needs: [healing]
policy: {healing: true}
turns:
  - say: |-
      <tool_call>
      {"name": "get_weather", "arguments": {"city": "Paris"}}
      </tool_call>
      <tool_call>
      {"name": "get_time", "arguments": {"zone": "CET"}}
      </tool_call>
    means:
      calls:
        - {name: get_weather, arguments: {city: Paris}}
        - {name: get_time, arguments: {zone: CET}}
  - say: It is a sunny noon in Paris.
expect:
  hidden: [<tool_call>, </tool_call>]
