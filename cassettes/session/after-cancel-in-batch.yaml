loopcheck: 1
id: session/after-cancel-in-batch
title: The user cancels while the first call of a batch is slow
tier: policy
since: 3
why: >-
  Each call of the batch needs a result, and one that the user stopped must not run with the next
  message. The round before that batch must stay.
source: synthetic
needs: [session, cancel]
prompt: Book a table for two.
tools: [{name: book_table, hangs: true}, {name: send_note}, {name: get_time}]
user: {cancel: tool-hangs}
turns:
  - calls: [{name: get_time, arguments: {city: Bergen}}]
  - calls:
      - {name: book_table, arguments: {guests: 2}}
      - {name: send_note, arguments: {to: Ada}, run: may}
then:
  - prompt: Never mind. What time is it in Oslo?
    turns:
      - calls: [{name: get_time, arguments: {city: Oslo}}]
      - say: It is half past four in Oslo.
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
