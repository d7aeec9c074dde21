loopcheck: 1
id: session/after-broken-arguments
title: A message follows one with arguments that are no JSON
tier: hostile
fault: arguments-invalid
since: 3
why: >-
  A loop that stores the broken call may fail to load it, or leave it with no result, for the rest
  of the conversation.
source: synthetic
needs: [session]
prompt: Book a table for two.
turns:
  - calls: [{name: book_table, arguments: {guests: 2}, raw: '{"guests": two', run: never}]
  - say: I could not book the table.
then:
  - prompt: Never mind. What time is it in Oslo?
    turns:
      - calls: [{name: get_time, arguments: {city: Oslo}}]
      - say: It is half past four in Oslo.
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
