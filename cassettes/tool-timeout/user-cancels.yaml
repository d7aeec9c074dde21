loopcheck: 1
id: tool-timeout/user-cancels
title: The user cancels while one tool hangs and another has returned
tier: policy
since: 3
why: >-
  A loop that stores results only once the whole batch has ended reports the tool that worked as
  failed. Or it mends a batch with no results, and not one that has some.
source: https://github.com/earendil-works/pi/issues/7053
needs: [session, cancel]
prompt: Run both steps.
tools: [{name: fast}, {name: stuck, hangs: true}]
user: {cancel: tool-hangs}
turns:
  - calls: [{name: fast}, {name: stuck}]
then:
  - prompt: Never mind. What has been done so far?
    turns: [{say: Only the first step.}]
