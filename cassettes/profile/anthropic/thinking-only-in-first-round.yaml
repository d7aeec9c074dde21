loopcheck: 1
id: profile/anthropic/thinking-only-in-first-round
title: Only the first of two rounds has thinking, on Anthropic
tier: spec
fault: reasoning
since: 2
why: >-
  A tool loop is one assistant turn, which must still start with its thinking in the third
  request. Stripping thinking from all but the latest message leaves it with none.
source: https://github.com/RooCodeInc/Roo-Code/pull/10351
dialects: [anthropic-messages]
profile: anthropic
turns:
  - think: I need the city first, and then its weather.
    calls: [{name: find_city, arguments: {landmark: Louvre}}]
  - calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny at the Louvre.
