loopcheck: 1
id: ids/reused-from-history
title: A new call has an id that the history holds
tier: field
fault: id-reused
since: 1
why: >-
  A loop that remembers only the ids of this run misses a clash with the stored conversation, and
  replays two calls under one id.
source: https://github.com/NousResearch/hermes-agent/pull/111443
needs: [history]
history:
  - user: What is the weather in Paris?
  - calls: [{id: call_0, name: get_weather, arguments: {city: Paris}, result: sunny}]
  - say: It is sunny in Paris.
prompt: And in Oslo?
turns:
  - calls: [{id: call_0, name: get_weather, arguments: {city: Oslo}}]
  - say: It is raining in Oslo.
