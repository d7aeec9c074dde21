loopcheck: 1
id: plain/several-rounds
title: Four rounds of calls, then an answer
tier: spec
since: 1
why: >-
  Buffers that outlive their turn run old calls again, and a replay of only the last round makes the
  model forget the others.
source: synthetic
turns:
  - calls: [{name: list_files, arguments: {folder: src}}]
  - calls:
      - {name: read_file, arguments: {path: src/app.py}}
      - {name: read_file, arguments: {path: src/util.py}}
  - calls: [{name: write_file, arguments: {path: src/util.py, content: LIMIT = 10}}]
  - calls: [{name: run_tests, arguments: {folder: tests}}]
  - say: The limit is fixed and the tests pass.
