loopcheck: 1
id: size/megabyte-arguments/4-kib-fragments
title: 1 MiB of arguments in 4 KiB fragments
tier: spec
fault: large-arguments
since: 1
why: >-
  Models write whole files through tools. A cap on the argument buffer cuts such a file short, often
  with no error.
source: synthetic
turns:
  - calls:
      - name: write_file
        arguments: {path: big.txt, content: !repeat ["0123456789abcdef", 65536]}
    fragment: 4096
  - say: The file is written.
