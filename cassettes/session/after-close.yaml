loopcheck: 1
id: session/after-close
title: The user closes the events as a tool starts, and then goes on
tier: policy
since: 3
why: >-
  Closing a generator raises no ordinary error, so a loop that mends its history only for those
  leaves the call with no result.
source: synthetic
needs: [session, cancel]
prompt: Book a table for two.
user: {close: tool-start}
turns:
  - calls: [{name: book_table, arguments: {guests: 2}, run: may}]
then:
  - prompt: Never mind. What time is it in Oslo?
    turns:
      - calls: [{name: get_time, arguments: {city: Oslo}}]
      - say: It is half past four in Oslo.
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
