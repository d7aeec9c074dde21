loopcheck: 1
id: profile/gpt-oss/text-and-thinking
title: A call comes with both text and thinking, on gpt-oss
tier: field
fault: reasoning
since: 2
why: >-
  The model can send all three in one turn, but its chat template raises when a message with calls
  has both text and thinking, so a loop must drop one. Until February 2026 llama.cpp passed both
  on, and answered 500.
source: https://github.com/ggml-org/llama.cpp/issues/17040
dialects: [openai-chat]
profile: gpt-oss
turns:
  - think: The user needs the weather.
    say: Let me check.
    calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
