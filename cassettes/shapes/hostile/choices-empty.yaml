loopcheck: 1
id: shapes/hostile/choices-empty
title: "`choices` is an empty list"
tier: hostile
fault: empty-chunk
since: 1
why: >-
  Usage and content-filter chunks have no choice, and `choices[0]` raises on them.
source: https://github.com/deepset-ai/haystack/pull/8968
dialects: [openai-chat]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - data: {choices: []}
      - delta: {content: "It is sunny "}
      - delta: {content: in Paris.}
      - finish: stop
      - "[DONE]"
    means: {say: It is sunny in Paris.}
