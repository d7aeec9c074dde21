loopcheck: 1
id: approval/allow
title: A gated call is allowed
tier: policy
since: 1
why: >-
  The user is asked once, before the tool runs, and only about the tool that is gated.
source: synthetic
needs: [approval]
policy: {approval: [delete_file]}
user: {approvals: [allow]}
turns:
  - calls: [{name: list_files, arguments: {folder: drafts}}]
  - calls: [{name: delete_file, arguments: {path: drafts/old.txt}}]
  - say: The old draft is deleted.
expect:
  approvals: 1
