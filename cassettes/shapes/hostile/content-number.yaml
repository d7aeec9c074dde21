loopcheck: 1
id: shapes/hostile/content-number
title: "`content` is a number"
tier: hostile
fault: odd-shape
since: 1
why: >-
  A server that parses each token as JSON turns digits into a number, which cannot be joined to the
  text so far.
source: synthetic
dialects: [openai-chat]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - delta: {content: 42}
      - delta: {content: "It is sunny "}
      - delta: {content: in Paris.}
      - finish: stop
      - "[DONE]"
    means:
      say: It is sunny in Paris.
      or_say: ["42It is sunny in Paris."]
