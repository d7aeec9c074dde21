loopcheck: 1
id: gemini/calls-without-index-or-id/with-ids
title: Two calls to one tool that do have ids
tier: spec
since: 1
why: >-
  Recent models send ids, and each result must then return the id of its own call.
source: https://github.com/NousResearch/hermes-agent/pull/12930
dialects: [gemini]
turns:
  - events:
      - delta: [{functionCall: {name: get_weather, args: {city: Oslo}, id: fc-a}}]
      - {delta: [{functionCall: {name: get_weather, args: {city: Lima}, id: fc-b}}], finish: STOP}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
