loopcheck: 1
id: plain/spaces-at-edges
title: Deltas and values begin and end with spaces
tier: spec
fault: uneven-deltas
since: 1
why: >-
  Trimming each delta, or skipping those that are only white space, runs words together and
  unindents code.
source: synthetic
turns:
  - calls: [{name: replace_text, arguments: {old: "  two  spaces  ", new: " "}}]
    fragment: 1
  - say: [I, " ", replaced, " the ", " spaces:", "\n\n", "    ", done.]
