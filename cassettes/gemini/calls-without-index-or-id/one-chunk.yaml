loopcheck: 1
id: gemini/calls-without-index-or-id/one-chunk
title: Text and two calls as parts of one chunk
tier: spec
fault: [calls-without-ids, shared-chunk]
since: 1
why: >-
  Reading only the first part loses both calls, and their results must go back together in one
  turn.
source: https://github.com/microsoft/agent-framework-go/pull/597
dialects: [gemini]
turns:
  - events:
      - {delta: [{text: Checking both.}, {functionCall: {name: get_weather, args: {city: Oslo}}}, {functionCall: {name: search, args: {query: tide tables}}}], finish: STOP}
    means:
      say: Checking both.
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: search, arguments: {query: tide tables}}
  - say: All done.
