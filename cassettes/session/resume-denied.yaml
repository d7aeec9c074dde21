loopcheck: 1
id: session/resume-denied
title: A gated call waits for the user's next message, which denies it
tier: policy
since: 3
why: >-
  Any answer to a waiting call may be taken for a yes. After a no, the call still needs a result.
source: synthetic
needs: [session, approval]
policy: {approval: [delete_file]}
prompt: Tell the team, and delete a.txt.
user: {approvals: [never]}
turns:
  - calls:
      - {name: send_note, arguments: {to: team}}
      - {name: delete_file, arguments: {path: a.txt}, run: never}
  - say: I need your approval to delete a.txt.
then:
  - prompt: No, leave the file alone.
    user: {approvals: [deny]}
    turns: [{say: The file stays where it is.}]
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
