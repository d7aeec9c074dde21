loopcheck: 1
id: sse/read-boundaries-and-crlf/crlf-byte-by-byte
title: CR LF line ends, one byte a write
tier: spec
fault: [line-ends, uneven-writes]
since: 1
why: >-
  When CR and LF arrive apart, counting each as a line end closes the event before its data.
source: https://github.com/miruamel/xuan/issues/194
about_streaming: true
turns:
  - calls:
      - {name: get_weather, arguments: {city: Tromsø}}
    line_end: crlf
    writes: 1
  - say: All done.
