loopcheck: 1
id: shapes/hostile/choices-absent
title: A chunk has no `choices`
tier: hostile
fault: empty-chunk
since: 1
why: >-
  Gateways put their own bookkeeping into the stream. It is neither an error nor the end of the
  turn.
source: synthetic
dialects: [openai-chat]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - data: {id: chatcmpl-1, object: chat.completion.chunk}
      - delta: {content: "It is sunny "}
      - delta: {content: in Paris.}
      - finish: stop
      - "[DONE]"
    means: {say: It is sunny in Paris.}
