loopcheck: 1
id: approval/not-for-skipped-calls/disabled
title: A gated tool is not on offer
tier: policy
fault: undeclared-call
since: 1
why: >-
  A gate that comes before the check for offered tools asks the user to approve something that is
  switched off.
source: synthetic
needs: [approval]
policy: {approval: [delete_file, write_file], notes: true}
user: {approvals: [allow]}
tools:
  - {name: write_file, takes: {path: string, content: string}}
turns:
  - calls: [{name: delete_file, arguments: {path: notes.txt}}]
  - say: I cannot delete files.
expect:
  approvals: 0
