loopcheck: 1
id: ids/rename-vs-history
title: The history also holds the id that a rename would give
tier: policy
fault: leaked-markup
since: 1
why: >-
  Renaming once is not enough: by the third resumption of a conversation, the replacement id is
  taken as well.
source: synthetic
needs: [healing, history]
policy: {healing: true}
history:
  - user: What is the weather in Paris and Rome?
  - calls:
      - {id: call00001, name: get_weather, arguments: {city: Paris}, result: sunny}
      - {id: call_0, name: get_weather, arguments: {city: Rome}, result: hot}
  - say: Paris is sunny and Rome is hot.
  - user: And in Bern and Riga?
  - calls:
      - {id: call00002, name: get_weather, arguments: {city: Bern}, result: foggy}
      - {id: call_1, name: get_weather, arguments: {city: Riga}, result: cold}
  - say: Bern is foggy and Riga is cold.
prompt: And in Oslo?
turns:
  - say: '<tool_call>{"name": "get_weather", "arguments": {"city": "Oslo"}}</tool_call>'
    means:
      calls: [{name: get_weather, arguments: {city: Oslo}}]
  - say: It is raining in Oslo.
