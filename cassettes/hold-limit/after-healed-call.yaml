loopcheck: 1
id: hold-limit/after-healed-call
title: Long text follows a call that the model wrote as text
tier: policy
since: 3
why: >-
  The markup is never shown, so it does not count as held. The text after it does, and a loop that
  goes quiet at the first marker keeps it until the turn ends.
source: synthetic
needs: [hold-limit, healing]
about_streaming: true
policy: {hold_limit: 128, healing: true}
turns:
  - say: !join
      - 'Checking. <tool_call>{"name": "get_weather", "arguments": {"city": "Paris"}}</tool_call>'
      - &rest !repeat [" This may take a moment.", 16]
    fragment: 32
    means:
      say: !join ["Checking. ", *rest]
      calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
expect:
  hidden: [<tool_call>]
