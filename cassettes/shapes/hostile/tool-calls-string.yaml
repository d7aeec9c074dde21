loopcheck: 1
id: shapes/hostile/tool-calls-string
title: "`tool_calls` is a string"
tier: hostile
fault: odd-shape
since: 1
why: >-
  Iterating over a string yields characters, and a tool's name in the wrong place is no request to
  run it.
source: synthetic
dialects: [openai-chat]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - delta: {tool_calls: get_weather}
      - delta: {content: "It is sunny "}
      - delta: {content: in Paris.}
      - finish: stop
      - "[DONE]"
    means: {say: It is sunny in Paris.}
