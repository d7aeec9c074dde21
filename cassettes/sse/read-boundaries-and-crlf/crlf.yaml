loopcheck: 1
id: sse/read-boundaries-and-crlf/crlf
title: Lines end with CR LF
tier: spec
fault: line-ends
since: 1
why: >-
  A reader that looks for two line feeds in a row never finds the end of an event.
source: https://github.com/fern-api/fern/pull/15495
about_streaming: true
turns:
  - say: Checking Oslo.
    calls:
      - {name: get_weather, arguments: {city: Oslo}}
    line_end: crlf
  - say: All done.
