loopcheck: 1
id: chat/arguments-resent-at-end/same-text
title: The whole arguments are sent again after their deltas
tier: field
fault: arguments-resent
since: 1
why: >-
  A gateway adds its own assembled copy, so every call has two objects back to back.
source: https://github.com/elizaOS/eliza/pull/16973
dialects: [openai-chat]
turns:
  - calls:
      - {name: get_weather, arguments: {city: Oslo}, raw: ['{"city":', '"Oslo"}', '{"city":"Oslo"}']}
  - say: All done.
