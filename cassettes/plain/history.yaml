loopcheck: 1
id: plain/history
title: The conversation already holds a call and its result
tier: spec
since: 1
why: >-
  Calls in a stored conversation are over. They must be sent back with their results, and not run
  again.
source: synthetic
needs: [history]
history:
  - user: What is the weather in Paris?
  - say: Let me look.
    calls: [{id: callPast1, name: get_weather, arguments: {city: Paris}, result: sunny}]
  - say: It is sunny in Paris.
prompt: And in Oslo?
turns:
  - calls: [{name: get_weather, arguments: {city: Oslo}}]
  - say: It is raining in Oslo.
