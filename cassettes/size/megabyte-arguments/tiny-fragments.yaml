loopcheck: 1
id: size/megabyte-arguments/tiny-fragments
title: 1 MiB of arguments in 64-character fragments
tier: spec
fault: large-arguments
since: 1
why: >-
  A loop that parses or copies all the arguments at each fragment takes quadratic time, and seems to
  hang on a large file.
source: synthetic
about_streaming: true
turns:
  - calls:
      - name: write_file
        arguments: {path: big.txt, content: !repeat ["0123456789abcdef", 65536]}
    fragment: 64
  - say: The file is written.
