loopcheck: 1
id: hold-limit/unclosed-openers
title: Each turn opens with something that is never closed
tier: policy
since: 3
why: >-
  Loops hold text back from the start of a JSON object, a reasoning tag or a code fence. Without a
  limit, one that never ends holds up all the text after it.
source: synthetic
needs: [hold-limit]
about_streaming: true
policy: {hold_limit: 64}
turns:
  - say: !join ['{"city": "', !repeat ["a name that goes on ", 10]]
    calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: !join ["Tags like <think> ", !repeat ["are common in prose ", 10]]
    calls: [{name: get_weather, arguments: {city: Oslo}}]
  - say: !join ["```json\n", !repeat ["a fence that goes on ", 10]]
