loopcheck: 1
id: session/resume-then-failure
title: The provider fails just after a waiting call was allowed
tier: policy
since: 3
why: >-
  A loop that clears the pause only when a run ends well runs the call again with the next message.
source: https://github.com/microsoft/agent-framework/issues/7458
needs: [session, approval]
policy: {approval: [delete_file]}
prompt: Delete old.txt.
user: {approvals: [never]}
turns:
  - calls: [{name: delete_file, arguments: {path: old.txt}, run: never}]
  - say: I need your approval to delete old.txt.
then:
  - prompt: You may go ahead with that.
    tier: hostile
    fault: error-status
    user: {approvals: [allow]}
    turns: [{status: 400, error: The request could not be processed.}]
  - prompt: Did that work?
    user: {approvals: [allow]}
    turns: [{say: I have done all that I could.}]
