loopcheck: 1
id: shapes/hostile/content-object
title: "`content` is an object"
tier: hostile
fault: odd-shape
since: 1
why: >-
  A bridge that forwards a content block without unwrapping it makes careless loops print the object
  in the answer.
source: synthetic
dialects: [openai-chat]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - delta: {content: {type: text, text: "Good news. "}}
      - delta: {content: "It is sunny "}
      - delta: {content: in Paris.}
      - finish: stop
      - "[DONE]"
    means:
      say: Good news. It is sunny in Paris.
      or_say: [It is sunny in Paris.]
