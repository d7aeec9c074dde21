loopcheck: 1
id: shapes/hostile/content-strings
title: "`content` is a list of strings"
tier: hostile
fault: odd-shape
since: 1
why: >-
  A loop that turns whatever it gets into a string shows the user brackets and quotes.
source: synthetic
dialects: [openai-chat]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - delta: {content: ["Good ", "news. "]}
      - delta: {content: "It is sunny "}
      - delta: {content: in Paris.}
      - finish: stop
      - "[DONE]"
    means:
      say: Good news. It is sunny in Paris.
      or_say: [It is sunny in Paris.]
