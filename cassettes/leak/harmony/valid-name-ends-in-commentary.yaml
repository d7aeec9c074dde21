loopcheck: 1
id: leak/harmony/valid-name-ends-in-commentary
title: A tool's name ends in the name of a channel
tier: spec
since: 2
why: >-
  Stripping a trailing commentary from names, with or without the tag before it, leaves a tool that
  does not exist.
source: synthetic
turns:
  - calls:
      - {name: add_commentary, arguments: {text: A fine goal.}}
  - say: All done.
