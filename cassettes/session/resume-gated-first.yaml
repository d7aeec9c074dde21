loopcheck: 1
id: session/resume-gated-first
title: A gated call and then a free one wait for the user's next message
tier: policy
since: 3
why: >-
  On resuming, the loop runs the call that was approved and forgets the one behind it. The first
  pause shows whether the loop resumes at all, and whether what it stores keeps the earlier round,
  the signatures, the types of the arguments and the system prompt.
source: https://github.com/google/adk-python/issues/7108
needs: [session, approval]
policy: {approval: [delete_file]}
system: You look after the team's files.
prompt: Delete old.txt.
user: {approvals: [never]}
turns:
  - think: I should see how old it is first.
    calls: [{name: file_age, arguments: {path: old.txt}}]
  - think: It is old enough to go.
    calls: [{name: delete_file, arguments: {path: old.txt, backups: 0}, run: never}]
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
          - {name: delete_file, arguments: {path: a.txt, backups: 1}, run: never}
          - {name: send_note, arguments: {to: team}}
      - say: I need your approval to delete a.txt.
  - prompt: Yes, I allow it.
    user: {approvals: [allow]}
    turns: [{say: I have done all that I could.}]
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
