loopcheck: 1
id: gateway/text-in-blocks
title: Text comes in lists of blocks, and the user speaks straight after a result
since: 3
why: >-
  Coding agents write their requests so. A gateway that expects a string loses the result, and one
  that takes a message for results alone loses the user's words.
client: {blocks: true}
system: Answer in one sentence.
history:
  - user: How warm is it in Oslo?
  - calls: [{id: call_oslo, name: get_weather, arguments: {city: Oslo}, result: 4 degrees and snow}]
prompt: Sorry, I meant Paris.
turns:
  - calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
