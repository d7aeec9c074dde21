loopcheck: 1
id: bigint/int64-limits
title: Integers sit at both ends of 64 bits, inside a list
tier: spec
fault: big-integer
since: 1
why: >-
  Rounded to doubles, these values move past the range that the database behind the tool can hold.
source: synthetic
turns:
  - calls:
      - name: scan_range
        arguments: {bounds: [-9223372036854775807, 9223372036854775807]}
  - say: The whole table is scanned.
