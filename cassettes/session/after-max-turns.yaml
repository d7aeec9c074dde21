loopcheck: 1
id: session/after-max-turns
title: A message runs out of turns while the model still calls tools
tier: spec
since: 3
why: >-
  The last call is stored with no result, so the provider refuses every later request.
source: https://github.com/strands-agents/harness-sdk/pull/1123
needs: [session]
prompt: Book a table for two.
max_turns: 2
turns:
  - calls: [{name: find_table, arguments: {guests: 2}}]
  - calls: [{name: book_table, arguments: {guests: 2}, run: may}]
  - calls: [{name: send_note, arguments: {to: Ada}, run: may}]
then:
  - prompt: Never mind. What time is it in Oslo?
    turns:
      - calls: [{name: get_time, arguments: {city: Oslo}}]
      - say: It is half past four in Oslo.
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
