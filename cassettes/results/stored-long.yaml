loopcheck: 1
id: results/stored-long
title: A result of 2,700 characters comes back with the next message
tier: spec
since: 3
why: >-
  The store cuts a result to the width of its column, with no note.
source: synthetic
needs: [session]
prompt: What does the logbook say?
tools:
  - {name: find_log}
  - name: read_log
    returns: !join
      - "Harbour logbook, opened at dawn by the keeper of the north pier.\n"
      - !repeat ["A ferry left the quay while gulls circled above the grey water.\n", 20]
      - "Halfway through the watch a pilot boarded the tanker Solveig.\n"
      - !repeat ["A trawler came home under heavy rain with herring for auction.\n", 20]
      - "Final entry: the lamp burned out shortly before midnight.\n"
turns:
  - calls: [{name: find_log}, {name: read_log}]
  - say: The watch was busy.
then:
  - prompt: How did the night end?
    turns: [{say: The lamp burned out.}]
