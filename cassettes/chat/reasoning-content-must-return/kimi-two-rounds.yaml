loopcheck: 1
id: chat/reasoning-content-must-return/kimi-two-rounds
title: Kimi wants the reasoning of every earlier tool turn
tier: field
fault: reasoning
since: 1
why: >-
  Keeping reasoning only on the latest message works for one round and fails on the next.
source: https://github.com/Gitlawb/openclaude/pull/828
dialects: [openai-chat]
profile: kimi
turns:
  - think: Start with Oslo.
    calls:
      - {name: get_weather, arguments: {city: Oslo}}
  - think: Now Lima, to compare.
    calls:
      - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
