loopcheck: 1
id: ids/healed-vs-history
title: The history holds the first id that a loop would mint
tier: policy
fault: leaked-markup
since: 1
why: >-
  A loop that mints ids from a counter meets its own ids again when a stored conversation is
  resumed.
source: synthetic
needs: [healing, history]
policy: {healing: true}
history:
  - user: What is the weather in Paris and Rome?
  - calls:
      - {id: call00001, name: get_weather, arguments: {city: Paris}, result: sunny}
      - {id: call_0, name: get_weather, arguments: {city: Rome}, result: hot}
  - say: Paris is sunny and Rome is hot.
prompt: And in Oslo?
turns:
  - say: '<tool_call>{"name": "get_weather", "arguments": {"city": "Oslo"}}</tool_call>'
    means:
      calls: [{name: get_weather, arguments: {city: Oslo}}]
  - say: It is raining in Oslo.
