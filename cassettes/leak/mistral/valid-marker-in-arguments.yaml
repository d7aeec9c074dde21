loopcheck: 1
id: leak/mistral/valid-marker-in-arguments
title: An argument holds [ARGS]
tier: spec
since: 2
why: >-
  Removing the marker from the arguments wherever it occurs changes a usage line that the model is
  writing.
source: synthetic
turns:
  - calls:
      - {name: write_file, arguments: {path: usage.txt, content: "deploy [ARGS] TARGET"}}
  - say: All done.
