loopcheck: 1
id: gateway/earlier-calls
title: The conversation has calls from before
since: 3
why: >-
  Results are paired with their calls by id in one dialect and by name and order in another, and
  two calls of one tool are easily swapped.
client: {}
system: Answer in one sentence.
history:
  - user: How warm is it in Oslo and in Rome?
  - say: I will look both up.
    calls:
      - {id: call_oslo, name: get_weather, arguments: {city: Oslo}, result: 4 degrees in the north}
      - {id: call_rome, name: get_weather, arguments: {city: Rome}, result: 21 degrees in the south}
  - say: Oslo is cold and Rome is warm.
prompt: And in Paris?
turns:
  - calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
