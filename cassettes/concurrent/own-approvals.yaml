loopcheck: 1
id: concurrent/own-approvals
title: One user allows a tool, and the other denies it
tier: policy
since: 3
why: >-
  A yes that is kept on the shared object, by the tool's name or the call's id, counts for the other
  user too.
source: synthetic
needs: [concurrent, approval]
policy: {approval: [delete_file]}
prompt: Delete my draft.
user: {approvals: [allow]}
turns:
  - calls: [{name: delete_file, arguments: {path: draft.txt}, id: call00abc}]
  - say: The draft is gone.
then:
  - prompt: Tidy up my folder.
    conversation: 2
    together: true
    tier: policy
    user: {approvals: [deny]}
    turns:
      - calls: [{name: list_files, arguments: {folder: papers}}]
      - calls: [{name: delete_file, arguments: {path: thesis.txt}, id: call00abc, run: never}]
      - say: The thesis stays where it is.
