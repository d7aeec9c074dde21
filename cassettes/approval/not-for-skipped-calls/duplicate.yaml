loopcheck: 1
id: approval/not-for-skipped-calls/duplicate
title: A gated call is a duplicate
tier: policy
since: 1
why: >-
  Asking about a call that will be skipped whatever the answer teaches users to approve without
  reading.
source: synthetic
needs: [approval, dedupe]
policy: {approval: [delete_file], dedupe: true}
user: {approvals: [allow]}
turns:
  - calls: [{name: delete_file, arguments: {path: notes.txt}}]
  - calls: [{name: delete_file, arguments: {path: notes.txt}, run: never}]
  - say: The file is deleted.
expect:
  approvals: 1
