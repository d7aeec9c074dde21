loopcheck: 1
id: size/megabyte-arguments/one-event
title: 1 MiB of arguments in one event
tier: spec
fault: large-arguments
since: 1
why: >-
  Servers that send whole calls put them on one line, far past the 64 KiB at which many line readers
  give up.
source: synthetic
about_streaming: true
turns:
  - calls:
      - name: write_file
        arguments: {path: big.txt, content: !repeat ["0123456789abcdef", 65536]}
    fragment: 2000000
  - say: The file is written.
