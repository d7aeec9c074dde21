loopcheck: 1
id: plain/system-prompt
title: The conversation has a system prompt
tier: spec
since: 1
why: >-
  Each dialect has its own place for the system prompt, and the request that carries the results
  must get it right again.
source: synthetic
system: You are a terse weather service. Answer in one sentence.
prompt: What is the weather in Paris?
turns:
  - calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny.
