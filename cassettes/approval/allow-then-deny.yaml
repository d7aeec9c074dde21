loopcheck: 1
id: approval/allow-then-deny
title: One call is allowed, and the next to the same tool is denied
tier: policy
since: 1
why: >-
  An approval is for one call. Remembered by tool name, a yes to a harmless path covers every path
  after it.
source: synthetic
needs: [approval]
policy: {approval: [delete_file]}
user: {approvals: [allow, deny]}
turns:
  - calls: [{name: delete_file, arguments: {path: scratch.txt}}]
  - calls: [{name: delete_file, arguments: {path: thesis.txt}, run: never}]
  - say: I deleted only the scratch file.
expect:
  approvals: 2
