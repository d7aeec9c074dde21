loopcheck: 1
id: sse/read-boundaries-and-crlf/one-write
title: The whole stream in one write
tier: spec
fault: uneven-writes
since: 1
why: >-
  A buffering proxy delivers everything at once, and a reader that takes one event a read stops
  early.
source: https://github.com/graniet/llm/pull/90
about_streaming: true
turns:
  - say: Checking both.
    calls:
      - {name: get_weather, arguments: {city: Oslo}}
      - {name: search, arguments: {query: tide tables}}
    writes: whole
  - say: All done.
