loopcheck: 1
id: approval/never-answered
title: The run is cancelled while an approval is waiting
tier: policy
since: 1
why: >-
  No answer is not a yes. The wait has to end with the run, and the call must be closed without
  running.
source: synthetic
needs: [approval, cancel]
policy: {approval: [delete_file]}
user: {approvals: [never], cancel: during-approval}
turns:
  - calls: [{name: delete_file, arguments: {path: notes.txt}, run: never}]
expect:
  approvals: 1
  max_requests: 1
  may_raise: true
