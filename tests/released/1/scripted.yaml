loopcheck: 1
title: A retry, two calls and an answer
tier: hostile
system: Be brief.
history:
  - user: Hello.
  - {calls: [{id: old1, name: weather, arguments: {city: Oslo}, result: rain}]}
  - say: It rains.
tools:
  - {name: weather, takes: {city: string, days: integer?}, returns: sunny}
turns:
  - status: 429
    headers: {retry-after: "0"}
    retries:
      - say: [Let me, " look."]
        calls: [{name: weather, arguments: {city: Zürich}}, {name: weather, arguments: {city: !repeat [ab, 150]}}]
        writes: 7
  - say: It is sunny.
