loopcheck: 1
id: approval/close-while-waiting
title: The event stream is closed while an approval is waiting
tier: policy
since: 1
why: >-
  A user who closes the tab at the question has not agreed. An approval that outlives its run can
  still set the tool off.
source: synthetic
needs: [approval, cancel]
policy: {approval: [delete_file]}
user: {approvals: [never], close: tool-start}
turns:
  - calls: [{name: delete_file, arguments: {path: notes.txt}, run: never}]
expect:
  may_raise: true
