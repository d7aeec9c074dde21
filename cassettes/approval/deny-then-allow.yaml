loopcheck: 1
id: approval/deny-then-allow
title: A call is denied, issued again and allowed
tier: policy
since: 1
why: >-
  A denied call never ran. Counting it as a duplicate, or against the budget, stops the user from
  changing their mind.
source: synthetic
needs: [approval]
policy: {approval: [delete_file], dedupe: true, budget: 1}
user: {approvals: [deny, allow]}
turns:
  - calls: [{name: delete_file, arguments: {path: notes.txt}, run: never}]
  - calls: [{name: delete_file, arguments: {path: notes.txt}}]
  - say: The file is deleted.
expect:
  approvals: 2
