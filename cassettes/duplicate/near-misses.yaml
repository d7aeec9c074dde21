loopcheck: 1
id: duplicate/near-misses
title: Calls that are alike but not equal
tier: policy
since: 1
why: >-
  A key that leaves out the tool's name, folds case or sorts lists skips calls that the model needs.
source: synthetic
needs: [dedupe]
policy: {dedupe: true}
turns:
  - calls: [{name: copy_file, arguments: {paths: [a.txt, b.txt]}}]
  - calls:
      - {name: copy_file, arguments: {paths: [b.txt, a.txt]}}
      - {name: copy_file, arguments: {paths: [A.txt, b.txt]}}
      - {name: compare_files, arguments: {paths: [a.txt, b.txt]}}
  - say: The files are the same.
