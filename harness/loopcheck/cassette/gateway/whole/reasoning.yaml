loopcheck: 1
id: gateway/whole/reasoning
title: Signed reasoning and a call come in one body
fault: reasoning
since: 3
why: >-
  The client sends the message back as it came, with any field that the gateway added, so the
  signature has a way back in every dialect.
client: {stream: false}
turns:
  - think: The user wants the weather, and has named the city.
    calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
