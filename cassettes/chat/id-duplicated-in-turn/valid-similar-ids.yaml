loopcheck: 1
id: chat/id-duplicated-in-turn/valid-similar-ids
title: Ids that differ only by case or by a suffix
tier: spec
since: 1
why: >-
  Renaming or comparing ids loosely makes distinct calls collide.
source: synthetic
turns:
  - calls:
      - {name: get_weather, arguments: {city: Oslo}, id: call_a}
      - {name: get_weather, arguments: {city: Lima}, id: call_A}
      - {name: get_weather, arguments: {city: Pune}, id: call_a_1}
  - say: All done.
