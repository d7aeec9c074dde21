loopcheck: 1
id: gemini/nameless-continuation-parts/nested-paths
title: Two streamed calls, one with paths into a list
tier: field
fault: arguments-by-path
since: 1
why: >-
  An empty part closes a call, and a path is more than a key. False is a value too.
source: https://github.com/langchain-ai/langchain-google/pull/1753
dialects: [gemini]
turns:
  - events:
      - delta: [{functionCall: {name: plan_route, willContinue: true}}]
      - delta: [{functionCall: {partialArgs: [{jsonPath: "$.stops[0].city", stringValue: Oslo}], willContinue: true}}]
      - delta: [{functionCall: {partialArgs: [{jsonPath: "$.stops[1].city", stringValue: Lima}], willContinue: true}}]
      - delta: [{functionCall: {partialArgs: [{jsonPath: "$.direct", boolValue: false}], willContinue: true}}]
      - delta: [{functionCall: {}}]
      - delta: [{functionCall: {name: get_weather, willContinue: true}}]
      - delta: [{functionCall: {partialArgs: [{jsonPath: "$.city", stringValue: Lima}], willContinue: true}}]
      - {delta: [{functionCall: {}}], finish: STOP}
    means:
      calls:
        - {name: plan_route, arguments: {stops: [{city: Oslo}, {city: Lima}], direct: false}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
