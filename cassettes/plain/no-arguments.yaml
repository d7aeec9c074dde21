loopcheck: 1
id: plain/no-arguments
title: A tool takes no arguments
tier: spec
since: 1
why: >-
  An empty object is falsy in many languages, so a test for "has arguments" drops the call or
  replays it with none.
source: synthetic
turns:
  - calls: [{name: list_cities}]
  - say: I know Paris and Oslo.
