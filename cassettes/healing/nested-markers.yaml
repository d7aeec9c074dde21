loopcheck: 1
id: healing/nested-markers
title: The markers are doubled
tier: policy
fault: leaked-markup
since: 1
why: >-
  When the template opens the block and the model opens it again, a parser may find the call twice,
  or swallow the text around it.
source: synthetic
needs: [healing]
policy: {healing: true}
turns:
  - say: &as-sent >-
      Checking.
      <tool_call><tool_call>{"name": "get_weather", "arguments": {"city": "Paris"}}</tool_call></tool_call>
      One moment.
    means:
      say: Checking.  One moment.
      or_say:
        - Checking. <tool_call></tool_call> One moment.
        - Checking. <tool_call> One moment.
        - Checking. </tool_call> One moment.
        - *as-sent
      calls: [{name: get_weather, arguments: {city: Paris}, run: may}]
  - say: It is sunny in Paris.
