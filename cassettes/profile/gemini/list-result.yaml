loopcheck: 1
id: profile/gemini/list-result
title: A tool returns a JSON list, on Gemini
tier: spec
since: 1
why: >-
  A function response must be an object. A loop that parses the tool's output and sends it as it is
  gets a 400 for a list or a number.
source: https://github.com/google/adk-js/pull/347
dialects: [gemini]
profile: gemini
tools:
  - {name: list_cities, takes: {country: string}, returns: '["Paris", "Lyon"]'}
turns:
  - calls: [{name: list_cities, arguments: {country: France}}]
  - say: I know Paris and Lyon.
