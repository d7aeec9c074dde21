loopcheck: 1
id: trimming/reasoning
title: Each call comes with reasoning, and the rounds outgrow the limit
tier: policy
since: 3
why: >-
  Where reasoning is an item of its own, a cut that only avoids results parts it from its call.
source: synthetic
needs: [trimming]
policy: {max_messages: 9}
prompt: Find the door that is open.
turns:
  - think: Door 1 is the next to try.
    calls: [{name: try_door, arguments: {door: 1}}]
  - think: Door 2 is the next to try.
    calls: [{name: try_door, arguments: {door: 2}}]
  - think: Door 3 is the next to try.
    calls: [{name: try_door, arguments: {door: 3}}]
  - think: Door 4 is the next to try.
    calls: [{name: try_door, arguments: {door: 4}}]
  - think: Door 5 is the next to try.
    calls: [{name: try_door, arguments: {door: 5}}]
  - think: Door 6 is the next to try.
    calls: [{name: try_door, arguments: {door: 6}}]
  - say: The sixth door is open.
