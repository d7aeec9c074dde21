loopcheck: 1
id: chat/arguments-resent-at-end/reserialised
title: The copy at the end has other spacing and key order
tier: field
fault: arguments-resent
since: 1
why: >-
  The gateway parses and writes the arguments again, so comparing text does not show that they are
  the same.
source: https://github.com/elizaOS/eliza/pull/16973
dialects: [openai-chat]
turns:
  - calls:
      - {name: get_forecast, arguments: {city: Oslo, days: 3}, raw: ['{"city": "Oslo",', ' "days": 3}', '{"days":3,"city":"Oslo"}']}
  - say: All done.
