loopcheck: 1
id: gemini/calls-without-index-or-id/own-chunks
title: Two calls to one tool, each the first part of its own chunk
tier: spec
fault: calls-without-ids
since: 1
why: >-
  With no index and no id, merging by position or by name makes one call of them.
source: https://github.com/brainlid/langchain/pull/620
dialects: [gemini]
turns:
  - events:
      - delta: [{functionCall: {name: get_weather, args: {city: Oslo}}}]
      - delta: [{functionCall: {name: get_weather, args: {city: Lima}}}]
      - {delta: [{text: ""}], finish: STOP}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
