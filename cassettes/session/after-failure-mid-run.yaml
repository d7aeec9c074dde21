loopcheck: 1
id: session/after-failure-mid-run
title: The provider fails after two rounds of tools
tier: hostile
fault: error-status
since: 3
why: >-
  A loop that saves only when a run ends well forgets the booking, and the model makes it again.
source: synthetic
needs: [session]
prompt: Book a table for two.
turns:
  - calls: [{name: find_table, arguments: {guests: 2}}]
  - calls: [{name: book_table, arguments: {guests: 2}}]
  - {status: 400, error: The request could not be processed.}
then:
  - prompt: Never mind. What time is it in Oslo?
    turns:
      - calls: [{name: get_time, arguments: {city: Oslo}}]
      - say: It is half past four in Oslo.
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
