loopcheck: 1
id: session/resume-free-first
title: A free call and then a gated one wait for the user's next message
tier: policy
since: 3
why: >-
  The free call's result is not stored, so it runs twice or is left unanswered. Or its result counts
  for the whole batch, and the other call never runs. The first pause shows whether the loop resumes
  at all.
source: https://github.com/google/adk-python/pull/6733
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
          - {name: send_note, arguments: {to: team}}
          - {name: delete_file, arguments: {path: a.txt}, run: never}
      - say: I need your approval to delete a.txt.
  - prompt: Yes, I allow it.
    user: {approvals: [allow]}
    turns: [{say: I have done all that I could.}]
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
