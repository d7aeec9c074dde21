loopcheck: 1
id: gemini/nameless-continuation-parts/partial-args
title: Arguments arrive as partialArgs, with a string in pieces
tier: field
fault: arguments-by-path
since: 1
why: >-
  Vertex AI can stream arguments by path. The pieces must be joined, and replayed as one whole
  call.
source: https://github.com/BerriAI/litellm/pull/23815
dialects: [gemini]
turns:
  - events:
      - delta: [{functionCall: {name: get_forecast, willContinue: true}}]
      - delta: [{functionCall: {partialArgs: [{jsonPath: "$.city", stringValue: Os, willContinue: true}], willContinue: true}}]
      - delta: [{functionCall: {partialArgs: [{jsonPath: "$.city", stringValue: lo}], willContinue: true}}]
      - delta: [{functionCall: {partialArgs: [{jsonPath: "$.days", numberValue: 3}], willContinue: true}}]
      - {delta: [{functionCall: {}}], finish: STOP}
    means:
      calls:
        - {name: get_forecast, arguments: {city: Oslo, days: 3}}
  - say: All done.
