loopcheck: 1
id: session/after-failure-in-call
title: The stream fails just after a whole call
tier: hostile
fault: provider-error
since: 3
why: >-
  A call that is stored as it arrives is left with no result, and the provider refuses every later
  request.
source: https://github.com/letta-ai/letta-code/pull/2411
needs: [session]
prompt: Book a table for two.
turns:
  - say: I will book that.
    calls: [{name: book_table, arguments: {guests: 2}}]
    error: The server had an error while processing your request.
then:
  - prompt: Never mind. What time is it in Oslo?
    turns:
      - calls: [{name: get_time, arguments: {city: Oslo}}]
      - say: It is half past four in Oslo.
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
