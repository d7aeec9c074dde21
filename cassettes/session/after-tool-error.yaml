loopcheck: 1
id: session/after-tool-error
title: A message follows one in which a tool raised
tier: spec
since: 3
why: >-
  Whether the loop told the model or raised, the stored call needs a result that says what happened.
source: synthetic
needs: [session]
prompt: Book a table for two.
tools:
  - {name: book_table, raises: The restaurant is closed.}
  - {name: get_time}
turns:
  - calls: [{name: book_table, arguments: {guests: 2}}]
  - say: The restaurant is closed today.
then:
  - prompt: Never mind. What time is it in Oslo?
    turns:
      - calls: [{name: get_time, arguments: {city: Oslo}}]
      - say: It is half past four in Oslo.
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
