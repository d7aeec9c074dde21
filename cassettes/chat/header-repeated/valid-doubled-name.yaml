loopcheck: 1
id: chat/header-repeated/valid-doubled-name
title: A tool's real name is another tool's name twice
tier: spec
since: 1
why: >-
  Collapsing a repeated name after the fact runs the wrong tool.
source: synthetic
tools:
  - {name: tuk, takes: {city: string}}
  - {name: tuktuk, takes: {city: string}}
turns:
  - calls:
      - {name: tuktuk, arguments: {city: Pune}}
  - say: All done.
