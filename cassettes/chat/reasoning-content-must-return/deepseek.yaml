loopcheck: 1
id: chat/reasoning-content-must-return/deepseek
title: DeepSeek wants its reasoning back with the call
tier: field
fault: reasoning
since: 1
why: >-
  A loop that rebuilds the assistant message from text and calls alone gets a 400 on its second
  request.
source: https://github.com/NousResearch/hermes-agent/issues/15353
dialects: [openai-chat]
profile: deepseek
turns:
  - think: The user needs the weather, so I will fetch it.
    calls:
      - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
