loopcheck: 1
id: results/long
title: A tool returns about 20,000 characters
tier: spec
since: 3
why: >-
  A loop cuts a long result with no note, so the model takes a part for the whole. A cap that says
  so is sound. The short result shows how the loop wraps one that it has not cut.
source: synthetic
tools:
  - {name: find_log, takes: {day: string}}
  - name: read_log
    returns: !join
      - "Harbour logbook, opened at dawn by the keeper of the north pier.\n"
      - !repeat ["A ferry left the quay while gulls circled above the grey water.\n", 160]
      - "Halfway through the watch a pilot boarded the tanker Solveig.\n"
      - !repeat ["A trawler came home under heavy rain with herring for auction.\n", 160]
      - "Final entry: the lamp burned out shortly before midnight.\n"
turns:
  - calls: [{name: find_log, arguments: {day: today}}]
  - calls: [{name: read_log}]
  - calls: [{name: find_log, arguments: {day: tomorrow}}]
  - say: The lamp burned out.
