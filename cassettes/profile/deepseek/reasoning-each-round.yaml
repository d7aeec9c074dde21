loopcheck: 1
id: profile/deepseek/reasoning-each-round
title: Each of two rounds has reasoning, on DeepSeek
tier: field
fault: reasoning
since: 1
why: >-
  In thinking mode, every message with calls must carry its `reasoning_content`, and not just the
  latest.
source: https://github.com/NousResearch/hermes-agent/issues/15353
dialects: [openai-chat]
profile: deepseek
turns:
  - think: I need the city first.
    calls: [{name: find_city, arguments: {landmark: Louvre}}]
  - think: Now I can ask for the weather.
    calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny at the Louvre.
