loopcheck: 1
id: trimming/long-session
title: A session outgrows the limit, between messages and within one
tier: policy
since: 3
why: >-
  A store that loads its last messages starts with a result. A loop that trims only when it loads
  passes the limit in a long run.
source: synthetic
needs: [trimming, session]
policy: {max_messages: 10}
max_turns: 9  # enough for every message, in case the first one sets up the agent
prompt: Which rooms are free on the first floor?
turns:
  - calls: [{name: get_room, arguments: {room: 1}}, {name: get_room, arguments: {room: 2}}]
  - say: Both of those rooms are free.
then:
  - prompt: And on the second floor?
    turns:
      - calls: [{name: get_room, arguments: {room: 3}}]
      - calls: [{name: get_room, arguments: {room: 4}}]
      - say: Only the corner room is free.
  - prompt: Does it have a balcony?
    turns: [{say: "Yes, and it faces south."}]
  - prompt: Compare the prices for the whole week.
    turns:
      - calls: [{name: get_price, arguments: {day: 1}}]
      - calls: [{name: get_price, arguments: {day: 2}}, {name: get_price, arguments: {day: 3}}]
      - calls: [{name: get_price, arguments: {day: 4}}]
      - calls: [{name: get_price, arguments: {day: 5}}]
      - calls: [{name: get_price, arguments: {day: 6}}]
      - say: Tuesday is the cheapest day.
  - prompt: Thanks, I will think about it.
    turns: [{say: You are welcome.}]
