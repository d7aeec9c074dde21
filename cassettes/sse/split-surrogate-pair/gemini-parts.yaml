loopcheck: 1
id: sse/split-surrogate-pair/gemini-parts
title: A surrogate pair is split over two Gemini text parts before a call
tier: field
fault: surrogate-split
since: 1
why: >-
  Replayed as they came, the two parts each hold half a character, which cannot be encoded as
  UTF-8.
source: https://github.com/elie222/rakazo/issues/416
dialects: [gemini]
turns:
  - events:
      - delta: [{text: "Checking \ud83c"}]
      - delta: [{text: "\udf0a now."}]
      - {delta: [{functionCall: {name: get_weather, args: {city: Oslo}}}], finish: STOP}
    means:
      say: Checking 🌊 now.
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
