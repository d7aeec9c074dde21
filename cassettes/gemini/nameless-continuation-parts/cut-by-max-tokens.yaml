loopcheck: 1
id: gemini/nameless-continuation-parts/cut-by-max-tokens
title: MAX_TOKENS falls while a string is still to be continued
tier: hostile
fault: [call-cut, arguments-by-path]
since: 1
why: >-
  Arguments built by path are always a valid object, so only willContinue shows that they are cut.
source: https://github.com/BerriAI/litellm/pull/23815
dialects: [gemini]
tools:
  - {name: write_file, takes: {path: string, content: "string?"}}
turns:
  - events:
      - delta: [{functionCall: {name: write_file, willContinue: true}}]
      - delta: [{functionCall: {partialArgs: [{jsonPath: "$.path", stringValue: plan.txt}], willContinue: true}}]
      - {delta: [{functionCall: {partialArgs: [{jsonPath: "$.content", stringValue: Ship on Friday, willContinue: true}], willContinue: true}}], finish: MAX_TOKENS}
    means:
      calls:
        - {name: write_file, arguments: {path: plan.txt, content: "Ship on Friday, unless the tests fail."}, run: never}
  - say: All done.
