loopcheck: 1
id: chat/arguments-cumulative/interleaved
title: Two calls grow by snapshots, side by side
tier: field
fault: arguments-cumulative
since: 1
why: >-
  Each snapshot extends the last one of its own call, not the last one in the stream.
source: https://github.com/langchain-ai/langgraphjs/pull/2697
dialects: [openai-chat]
turns:
  - calls:
      - {name: get_weather, arguments: {city: Oslo}, raw: ['{"city"', '{"city":"Os', '{"city":"Oslo"}']}
      - {name: get_weather, arguments: {city: Lima}, raw: ['{"city"', '{"city":"Li', '{"city":"Lima"}']}
    interleave: true
  - say: All done.
