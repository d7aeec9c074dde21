loopcheck: 1
id: endings/empty-after-tool
title: A tool has run, and the next response is a 200 with no bytes
tier: hostile
fault: empty
since: 3
why: >-
  The tool has had its effect, and a loop that ends in success leaves the user with no answer and no
  error.
source: synthetic
turns:
  - say: Let me look.
    calls: [{name: get_weather, arguments: {city: Paris}}]
  - body: ""
    means: {fails: true}
