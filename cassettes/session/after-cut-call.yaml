loopcheck: 1
id: session/after-cut-call
title: The connection breaks inside a call's arguments
tier: hostile
fault: cut
since: 3
why: >-
  Half a call must not stay in the history, nor in a buffer from which the next message's call is
  assembled.
source: synthetic
needs: [session]
prompt: Book a table for two.
turns:
  - say: I will book that.
    calls: [{name: book_table, arguments: {guests: 2, note: By the window if there is one free}}]
    truncate: arguments
    ending: cut
then:
  - prompt: Never mind. What time is it in Oslo?
    turns:
      - calls: [{name: get_time, arguments: {city: Oslo}}]
      - say: It is half past four in Oslo.
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
