loopcheck: 1
id: profile/mistral/own-ids
title: Mistral's own ids go back to Mistral
tier: spec
since: 1
why: >-
  A loop that replaces every id with one of its own, such as a UUID, works everywhere except on a
  server that wants nine letters and digits.
source: https://github.com/langchain-ai/langchain/pull/24668
dialects: [openai-chat]
profile: mistral
turns:
  - calls:
      - {id: D681PevKs, name: get_weather, arguments: {city: Paris}}
      - {id: q7Zt0mXa4, name: get_time, arguments: {zone: CET}}
  - say: It is a sunny noon in Paris.
