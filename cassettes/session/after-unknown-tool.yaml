loopcheck: 1
id: session/after-unknown-tool
title: A message follows one in which the model called a tool that is not there
tier: hostile
fault: undeclared-call
since: 3
why: >-
  A loop that raises at such a call has often stored it already, and it never gets a result.
source: synthetic
needs: [session]
prompt: Book a table for two.
tools: [{name: get_time}]
turns:
  - calls: [{name: book_table, arguments: {guests: 2}}]
  - say: I cannot book tables.
then:
  - prompt: Never mind. What time is it in Oslo?
    turns:
      - calls: [{name: get_time, arguments: {city: Oslo}}]
      - say: It is half past four in Oslo.
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
