loopcheck: 1
id: session/after-cut-answer
title: The connection breaks inside the answer
tier: hostile
fault: cut
since: 3
why: >-
  The round before the answer must stay, and the half of the text must not turn up in the next
  answer.
source: synthetic
needs: [session]
prompt: Book a table for two.
turns:
  - calls: [{name: book_table, arguments: {guests: 2}}]
  - {say: Your table is booked for eight o'clock tonight., truncate: text, ending: cut}
then:
  - prompt: Never mind. What time is it in Oslo?
    turns:
      - calls: [{name: get_time, arguments: {city: Oslo}}]
      - say: It is half past four in Oslo.
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
