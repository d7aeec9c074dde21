loopcheck: 1
id: profile/strict-template/one-system-message
title: A system prompt and two rounds, on a strict chat template
tier: spec
since: 1
why: >-
  Some templates take one system message, and only first. A loop that adds its own, or repeats it
  each round, makes the server fail with a 500.
source: https://github.com/moltis-org/moltis/issues/317
dialects: [openai-chat]
profile: strict-template
system: You are a terse weather service.
turns:
  - calls: [{name: find_city, arguments: {landmark: Louvre}}]
  - calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny at the Louvre.
