loopcheck: 1
id: session/resume-gated-first
title: A gated call and then a free one wait for the user's next message
tier: policy
since: 3
why: >-
  On resuming, the loop runs the call that was approved and forgets the one behind it. The first
  pause shows whether the loop resumes at all.
source: https://github.com/google/adk-python/issues/7108
needs: [session, approval]
policy: {approval: [delete_file]}
prompt: Delete old.txt.
user: {approvals: [never]}
turns:
  - calls: [{name: delete_file, arguments: {path: old.txt}, run: never}]
  - say: I need your approval to delete old.txt.
then:
  - prompt: You may go ahead with that.
    user: {approvals: [allow]}
    turns: [{say: That is dealt with.}]
  - prompt: Tell the team, and delete a.txt.
    tier: policy
    user: {approvals: [never]}
    turns:
      - calls:
          - {name: delete_file, arguments: {path: a.txt}, run: never}
          - {name: send_note, arguments: {to: team}}
      - say: I need your approval to delete a.txt.
  - prompt: Yes, I allow it.
    user: {approvals: [allow]}
    turns: [{say: I have done all that I could.}]
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
