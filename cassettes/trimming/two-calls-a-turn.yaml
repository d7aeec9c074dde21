loopcheck: 1
id: trimming/two-calls-a-turn
title: Eleven turns with two calls each, and room for twenty messages
tier: policy
since: 3
why: >-
  A loop that keeps the last messages cuts between a call and its result, and loses the user's
  message.
source: https://github.com/tinyhumansai/openhuman/pull/3266
needs: [trimming]
policy: {max_messages: 20}
prompt: Go through all the steps.
turns:
  - calls: [{name: step, arguments: {n: 1}}, {name: step, arguments: {n: 2}}]
  - calls: [{name: step, arguments: {n: 3}}, {name: step, arguments: {n: 4}}]
  - calls: [{name: step, arguments: {n: 5}}, {name: step, arguments: {n: 6}}]
  - calls: [{name: step, arguments: {n: 7}}, {name: step, arguments: {n: 8}}]
  - calls: [{name: step, arguments: {n: 9}}, {name: step, arguments: {n: 10}}]
  - calls: [{name: step, arguments: {n: 11}}, {name: step, arguments: {n: 12}}]
  - calls: [{name: step, arguments: {n: 13}}, {name: step, arguments: {n: 14}}]
  - calls: [{name: step, arguments: {n: 15}}, {name: step, arguments: {n: 16}}]
  - calls: [{name: step, arguments: {n: 17}}, {name: step, arguments: {n: 18}}]
  - calls: [{name: step, arguments: {n: 19}}, {name: step, arguments: {n: 20}}]
  - calls: [{name: step, arguments: {n: 21}}, {name: step, arguments: {n: 22}}]
  - say: All the steps are done.
