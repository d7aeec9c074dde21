loopcheck: 1
id: session/resume-two-gated
title: Two gated calls of one batch wait for the user's next message
tier: policy
since: 3
why: >-
  On resuming, only the first call runs although both were allowed. Or the answer about one call is
  taken for both.
source: https://github.com/microsoft/agent-framework/pull/7692
needs: [session, approval]
policy: {approval: [delete_file]}
prompt: Delete a.txt and b.txt.
user: {approvals: [never]}
turns:
  - calls:
      - {name: delete_file, arguments: {path: a.txt}, run: never}
      - {name: delete_file, arguments: {path: b.txt}, run: never}
  - say: I need your approval for a.txt and b.txt.
then:
  - prompt: You may go ahead with both.
    user: {approvals: [allow]}
    turns: [{say: That is dealt with.}]
  - prompt: Now delete c.txt and d.txt.
    tier: policy
    user: {approvals: [never]}
    turns:
      - calls:
          - {name: delete_file, arguments: {path: c.txt}, run: never}
          - {name: delete_file, arguments: {path: d.txt}, run: never}
      - say: I need your approval for c.txt and d.txt.
  - prompt: Only one of them, please.
    user: {approvals: [allow, deny]}
    turns: [{say: I have done all that I could.}]
