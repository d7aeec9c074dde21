loopcheck: 1
id: results/megabyte
title: A tool returns a megabyte
tier: spec
since: 3
why: >-
  A buffer, a pipe or a store cuts the result short with no note, or the loop stalls on it.
source: synthetic
needs: [rich-results]
tools:
  - {name: find_log}
  - name: read_log
    returns: !join
      - "Harbour logbook, opened at dawn by the keeper of the north pier.\n"
      - !repeat ["A ferry left the quay while gulls circled above the grey water.\n", 8256]
      - "Halfway through the watch a pilot boarded the tanker Solveig.\n"
      - !repeat ["A trawler came home under heavy rain with herring for auction.\n", 8256]
      - "Final entry: the lamp burned out shortly before midnight.\n"
turns:
  - calls: [{name: find_log}, {name: read_log}]
  - say: The lamp burned out.
