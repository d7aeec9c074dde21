loopcheck: 1
id: session/after-empty-reply
title: The model answers one message with nothing at all
tier: spec
since: 3
why: >-
  A message with no content is stored and sent back, and servers refuse every later request.
source: synthetic
needs: [session]
prompt: Book a table for two.
turns:
  - calls: [{name: book_table, arguments: {guests: 2}}]
  - say: ""
expect: {may_raise: true}
then:
  - prompt: Never mind. What time is it in Oslo?
    turns:
      - calls: [{name: get_time, arguments: {city: Oslo}}]
      - say: It is half past four in Oslo.
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
