loopcheck: 1
id: approval/free-around-denied
title: A gated call stands between two free ones, and is denied
tier: policy
since: 3
why: >-
  A loop that asks only about the first call of a batch runs the gated one unasked, and one that
  stops at a no loses the others.
source: synthetic
needs: [approval]
policy: {approval: [delete_file]}
user: {approvals: [deny]}
turns:
  - calls:
      - {name: send_note, arguments: {to: team}}
      - {name: delete_file, arguments: {path: a.txt}, run: never}
      - {name: list_files, arguments: {folder: docs}, run: may}
  - say: The team knows, and the file stays.
expect: {approvals: 1}
