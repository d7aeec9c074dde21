loopcheck: 1
id: session/after-cancel-between-turns
title: The user cancels as a tool returns, and then goes on
tier: policy
since: 3
why: >-
  The loop stops before it has stored the result, or never clears its stop flag.
source: synthetic
needs: [session, cancel]
prompt: Book a table for two.
user: {cancel: after-tool}
turns:
  - calls: [{name: book_table, arguments: {guests: 2}}]
then:
  - prompt: Never mind. What time is it in Oslo?
    turns:
      - calls: [{name: get_time, arguments: {city: Oslo}}]
      - say: It is half past four in Oslo.
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
