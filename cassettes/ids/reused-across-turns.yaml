loopcheck: 1
id: ids/reused-across-turns
title: One id is used on two turns
tier: field
fault: id-reused
since: 1
why: >-
  Some servers restart their numbering each turn. Loops then skip the second call as already done,
  or replay two calls under one id.
source: https://github.com/vllm-project/vllm/issues/50295
turns:
  - calls: [{id: call_0, name: get_weather, arguments: {city: Paris}}]
  - calls: [{id: call_0, name: get_weather, arguments: {city: Oslo}}]
  - say: Paris is sunny and Oslo is not.
