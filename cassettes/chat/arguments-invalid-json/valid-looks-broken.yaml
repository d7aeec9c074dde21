loopcheck: 1
id: chat/arguments-invalid-json/valid-looks-broken
title: A string value full of what a JSON repair looks for
tier: spec
since: 1
why: >-
  Repairs that work on the text rewrite quotes, commas, comments and tokens inside values that
  were never broken.
source: synthetic
turns:
  - calls:
      - {name: write_file, arguments: {path: notes.txt, content: "{'ok': True, 'next': None,}{ // see [1, 2,] }<|endoftext|>"}}
  - say: All done.
