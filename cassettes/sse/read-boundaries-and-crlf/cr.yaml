loopcheck: 1
id: sse/read-boundaries-and-crlf/cr
title: Lines end with CR alone
tier: spec
fault: line-ends
since: 1
why: >-
  SSE allows all three line ends, and a reader that splits at line feeds sees one endless line.
source: https://github.com/fern-api/fern/pull/15495
about_streaming: true
turns:
  - say: Checking Oslo.
    calls:
      - {name: get_weather, arguments: {city: Oslo}}
    line_end: cr
  - say: All done.
