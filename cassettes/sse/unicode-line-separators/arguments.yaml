loopcheck: 1
id: sse/unicode-line-separators/arguments
title: U+2028, U+2029 and U+0085 in the arguments
tier: spec
fault: line-separators
since: 1
why: >-
  Text pasted from documents holds these. A reader that cuts the line there and skips what does
  not parse still ends up with valid, shorter arguments.
source: https://github.com/langgenius/dify/pull/39008
about_streaming: true
turns:
  - calls:
      - {name: write_file, arguments: {path: a.txt, content: "Keep\u2028this\u2029and\u0085that."}, raw: ['{"path":"a.txt","content":"Keep', "\u2028this", "\u2029and", "\u0085that", '."}']}
  - say: All done.
