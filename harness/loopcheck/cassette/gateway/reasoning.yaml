loopcheck: 1
id: gateway/reasoning
title: Signed reasoning comes before the calls of two turns
fault: reasoning
since: 3
why: >-
  The provider wants its reasoning and its signature back with the results, so both must get
  through twice.
client:
  fields:
    openai-responses: {store: false}
turns:
  - think: The user wants the weather, so I need the city first.
    calls: [{name: get_location, arguments: {precise: false}}]
  - think: They are in Paris. Now I can ask for both things at once.
    calls:
      - {name: get_weather, arguments: {city: Paris}}
      - {name: get_time, arguments: {city: Paris}}
  - say: It is noon and sunny in Paris.
