loopcheck: 1
id: anthropic/server-cuts-utf8/valid-replacement-character
title: Arguments in which U+FFFD is meant
tier: spec
since: 1
why: >-
  Refusing or removing the character breaks a search for damaged text.
source: synthetic
turns:
  - calls:
      - {name: search, arguments: {query: "files containing \ufffd"}}
  - say: All done.
