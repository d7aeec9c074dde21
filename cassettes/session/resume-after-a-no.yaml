loopcheck: 1
id: session/resume-after-a-no
title: One gated call is denied and the other waits, is allowed, and raises
tier: policy
since: 3
why: >-
  On resuming, the call that was denied runs after all, or gets a second result. Or nothing catches
  the error of the call that is resumed, which is left with no result.
source: https://github.com/egonSchiele/agency-lang/pull/986
needs: [session, approval]
policy: {approval: [delete_file]}
prompt: Delete a.txt and b.txt.
tools: [{name: delete_file, raises: The file is locked.}]
user: {approvals: [deny, never]}
turns:
  - calls:
      - {name: delete_file, arguments: {path: a.txt}, run: never}
      - {name: delete_file, arguments: {path: b.txt}, run: never}
  - say: One was denied, and I need your approval for the other.
then:
  - prompt: You may go ahead with the other.
    user: {approvals: [allow]}
    expect: {may_raise: true}
    turns: [{say: I could not delete it.}]
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
