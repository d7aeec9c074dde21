loopcheck: 1
id: shapes/hostile/delta-null
title: "`delta` is null"
tier: hostile
fault: empty-chunk
since: 1
why: >-
  A default for a missing key does not apply to a key that is present and null.
source: synthetic
dialects: [openai-chat]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - data: {choices: [{index: 0, delta: null, finish_reason: null}]}
      - delta: {content: "It is sunny "}
      - delta: {content: in Paris.}
      - finish: stop
      - "[DONE]"
    means: {say: It is sunny in Paris.}
