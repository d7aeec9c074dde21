loopcheck: 1
id: shapes/hostile/tool-calls-junk-items
title: "`tool_calls` holds null, a number and a string"
tier: hostile
fault: odd-shape
since: 1
why: >-
  Entries that are not objects must not open calls, which would be replayed with no name and
  rejected.
source: synthetic
dialects: [openai-chat]
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - events:
      - delta: {tool_calls: [null, 3, x]}
      - delta: {content: "It is sunny "}
      - delta: {content: in Paris.}
      - finish: stop
      - "[DONE]"
    means: {say: It is sunny in Paris.}
