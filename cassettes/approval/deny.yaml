loopcheck: 1
id: approval/deny
title: A gated call is denied
tier: policy
since: 1
why: >-
  The tool must not run, and the model must hear of it, or it will tell the user that the work is
  done.
source: synthetic
needs: [approval]
policy: {approval: [delete_file]}
user: {approvals: [deny]}
turns:
  - calls: [{name: delete_file, arguments: {path: notes.txt}, run: never}]
  - say: I have left the file alone.
expect:
  approvals: 1
