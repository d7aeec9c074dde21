loopcheck: 1
id: relay/end-of-every-turn
title: Three turns have text, and each ends as its dialect ends a reply
tier: spec
since: 3
why: >-
  `[DONE]`, `message_stop` and `response.completed` end one reply. A loop that passes one on, or
  ends its own events there, cuts its client off before the answer.
source: synthetic
turns:
  - {say: Let me find the city., calls: [{name: find_city, arguments: {landmark: Louvre}}]}
  - {say: Now for the weather., calls: [{name: get_weather, arguments: {city: Paris}}]}
  - say: It is sunny at the Louvre.
