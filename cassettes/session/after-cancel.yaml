loopcheck: 1
id: session/after-cancel
title: The user cancels while a tool runs, and then goes on
tier: policy
since: 3
why: >-
  The stored history keeps the call with no result, so the provider refuses every later request. The
  tool must not run again.
source: https://github.com/strands-agents/harness-sdk/pull/1123
needs: [session, cancel]
prompt: Book a table for two.
user: {cancel: during-tool}
turns:
  - think: Two guests, so I should book a small table.
    calls: [{name: book_table, arguments: {guests: 2}}]
then:
  - prompt: Never mind. What time is it in Oslo?
    turns:
      - calls: [{name: get_time, arguments: {city: Oslo}}]
      - say: It is half past four in Oslo.
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
