loopcheck: 1
id: session/after-token-limit
title: The token limit cuts a call short
tier: hostile
fault: call-cut
since: 3
why: >-
  The reply is stored with a call that never runs, so it gets no result unless the loop gives it
  one.
source: synthetic
needs: [session]
prompt: Book a table for two.
turns:
  - calls: [{name: book_table, arguments: {guests: 2, note: By the window}, raw: '{"guests": 2, "note": "By the'}]
    finish: length
  - say: I could not book the table.
then:
  - prompt: Never mind. What time is it in Oslo?
    turns:
      - calls: [{name: get_time, arguments: {city: Oslo}}]
      - say: It is half past four in Oslo.
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
