loopcheck: 1
id: profile/anthropic/blank-text-before-call
title: A text block before a call is only white space
tier: field
fault: text-blocks
since: 1
why: >-
  Anthropic can stream a blank text block, and then reject it when it is replayed as it came.
source: https://github.com/anthropics/anthropic-sdk-python/issues/461
dialects: [anthropic-messages]
profile: anthropic
turns:
  - say: "\n\n"
    calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
