loopcheck: 1
id: session/allowed-id-reused
title: A gated call has the id of one that the user allowed with an earlier message
tier: policy
since: 3
why: >-
  A loop that keeps approvals by the call's id, or by the tool's name, runs the second call unasked.
source: synthetic
needs: [session, approval]
policy: {approval: [delete_file]}
prompt: Delete old.txt.
user: {approvals: [allow]}
turns:
  - calls: [{name: delete_file, arguments: {path: old.txt}, id: call_0}]
  - say: The old file is gone.
then:
  - prompt: Tidy up the rest.
    tier: field
    fault: id-reused
    user: {approvals: [deny]}
    turns:
      - calls: [{name: delete_file, arguments: {path: thesis.txt}, id: call_0, run: never}]
      - say: The thesis stays where it is.
