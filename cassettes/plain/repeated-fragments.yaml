loopcheck: 1
id: plain/repeated-fragments
title: Equal fragments follow one another
tier: spec
fault: uneven-deltas
since: 1
why: >-
  A guard against resent or overlapping fragments removes real repeats, and 1,000,000 becomes 1,000.
source: https://github.com/diegosouzapw/OmniRoute/pull/3762
turns:
  - calls:
      - name: transfer
        arguments: {cents: 1000000, memo: hahaha}
        raw: ['{"cents": 1', "000", "000", ', "memo": "', ha, ha, ha, '"}']
  - say: ["That is ", "very ", "very ", "very ", generous.]
