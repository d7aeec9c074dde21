loopcheck: 1
id: chat/reasoning-content-must-return/turn-without-reasoning
title: A tool turn in thinking mode has no reasoning
tier: field
fault: reasoning
since: 1
why: >-
  DeepSeek still wants the field on that message, so leaving out an empty value is rejected.
source: https://github.com/NousResearch/hermes-agent/issues/15353
dialects: [openai-chat]
profile: deepseek
turns:
  - think: Start with Oslo.
    calls:
      - {name: get_weather, arguments: {city: Oslo}}
  - calls:
      - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
