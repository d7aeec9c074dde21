loopcheck: 1
id: results/like-blocks
title: A tool returns a list of objects that look like content blocks
tier: spec
since: 3
why: >-
  A loop that takes any list of objects with a `type` for blocks sends a request that the server
  rejects, or loses the other fields.
source: synthetic
needs: [rich-results]
tools:
  - name: list_fields
    returns:
      - {type: text, text: Your name, field: name, width: 40}
      - {type: image, field: portrait, width: 300}
      - {type: file, field: resume, width: 60}
turns:
  - calls: [{name: list_fields}]
  - say: The form has three fields.
