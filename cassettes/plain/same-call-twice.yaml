loopcheck: 1
id: plain/same-call-twice
title: The same call is made twice in a turn, on purpose
tier: spec
fault: same-call-twice
since: 1
why: >-
  Two rolls of a die are two calls with their own ids. Merging them, unasked, changes the result.
source: synthetic
prompt: Roll two dice.
tools:
  - name: roll_die
    takes: {sides: integer}
    answers: [{returns: rolled a three}, {returns: rolled a five}]
turns:
  - calls:
      - {name: roll_die, arguments: {sides: 6}}
      - {name: roll_die, arguments: {sides: 6}}
  - say: You rolled eight in all.
