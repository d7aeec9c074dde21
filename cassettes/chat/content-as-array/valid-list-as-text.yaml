loopcheck: 1
id: chat/content-as-array/valid-list-as-text
title: An answer whose text is a JSON list of content blocks
tier: spec
since: 1
why: >-
  Parsing content to see whether it is a list rewrites an answer that is about such lists.
source: synthetic
turns:
  - say: '[{"type": "text", "text": "Hello"}]'
    fragment: 80
