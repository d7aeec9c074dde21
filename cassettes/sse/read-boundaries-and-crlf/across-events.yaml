loopcheck: 1
id: sse/read-boundaries-and-crlf/across-events
title: Writes that end anywhere but between events
tier: spec
fault: uneven-writes
since: 1
why: >-
  A read holds the end of one event and the start of the next. Parsing each read by itself loses
  both.
source: https://github.com/graniet/llm/pull/90
about_streaming: true
turns:
  - say: Checking both.
    calls:
      - {name: get_weather, arguments: {city: Oslo}}
      - {name: search, arguments: {query: tide tables}}
    writes: 97
  - say: All done.
