loopcheck: 1
id: sse/unicode-line-separators/text
title: U+2028, U+2029 and U+0085 in the answer
tier: spec
fault: line-separators
since: 1
why: >-
  They end no line in SSE, but Python's splitlines cuts the event at each of them.
source: https://github.com/Soju06/codex-lb/issues/1010
about_streaming: true
turns:
  - say: "First\u2028second\u2029third\u0085fourth."
