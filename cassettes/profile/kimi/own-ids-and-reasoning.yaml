loopcheck: 1
id: profile/kimi/own-ids-and-reasoning
title: Kimi's ids and reasoning go back to Kimi
tier: field
fault: reasoning
since: 1
why: >-
  Kimi's ids hold a dot and a colon, and with thinking on it wants `reasoning_content` on the
  message that holds the calls, even one that also has text.
source: https://github.com/Gitlawb/openclaude/pull/828
dialects: [openai-chat]
profile: kimi
turns:
  - think: Both can be looked up at once.
    say: Let me check.
    calls:
      - {id: "functions.get_weather:0", name: get_weather, arguments: {city: Paris}}
      - {id: "functions.get_time:1", name: get_time, arguments: {zone: CET}}
  - say: It is a sunny noon in Paris.
