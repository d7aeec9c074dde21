loopcheck: 1
id: shapes/hostile/content-null
title: "`content` is null"
tier: hostile
fault: null-fields
since: 1
why: >-
  Servers send null content on chunks that hold no text. Formatted carelessly, it reaches the user
  as "None" or "null".
source: synthetic
dialects: [openai-chat]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - delta: {role: assistant, content: null}
      - delta: {content: "It is sunny "}
      - delta: {content: in Paris.}
      - finish: stop
      - "[DONE]"
    means: {say: It is sunny in Paris.}
