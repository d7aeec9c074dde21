loopcheck: 1
id: ids/absent
title: A call has no id
tier: field
fault: id-missing
since: 1
why: >-
  The loop has to make one up, and use it in both the call and its result. A null id, or two
  different ones, gets the next request rejected.
source: https://github.com/vercel/ai/pull/19091
turns:
  - calls: [{id: null, name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
