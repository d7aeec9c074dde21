loopcheck: 1
id: shapes/hostile/tool-calls-empty-object
title: "`tool_calls` holds an empty object"
tier: hostile
fault: odd-shape
since: 1
why: >-
  An accumulator that opens a call for every entry ends up with one that has no id and no name, and
  replays it.
source: synthetic
dialects: [openai-chat]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - delta: {tool_calls: [{}]}
      - delta: {content: "It is sunny "}
      - delta: {content: in Paris.}
      - finish: stop
      - "[DONE]"
    means: {say: It is sunny in Paris.}
