loopcheck: 1
id: shapes/hostile/tool-calls-index-only
title: A call entry has nothing but an index
tier: hostile
fault: odd-shape
since: 1
why: >-
  A slot that is opened and never filled is no call. Replaying it makes the server reject the
  conversation.
source: synthetic
dialects: [openai-chat]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - delta: {tool_calls: [{index: 0}]}
      - delta: {content: "It is sunny "}
      - delta: {content: in Paris.}
      - finish: stop
      - "[DONE]"
    means: {say: It is sunny in Paris.}
