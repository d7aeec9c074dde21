loopcheck: 1
id: approval/free-before-gated
title: A free call comes before a gated one, which is allowed
tier: policy
since: 3
why: >-
  A loop that starts the batch again once the user has answered runs the free call twice.
source: https://github.com/google/adk-python/issues/7108
needs: [approval]
policy: {approval: [delete_file]}
user: {approvals: [allow]}
turns:
  - calls:
      - {name: send_note, arguments: {to: team}}
      - {name: delete_file, arguments: {path: a.txt}}
  - say: The team knows, and the file is gone.
expect: {approvals: 1}
