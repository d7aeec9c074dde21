loopcheck: 1
id: plain/markers-in-string
title: Arguments and text hold the stream's own markers
tier: spec
since: 1
why: >-
  A search for `[DONE]` or `data:` anywhere in a line, and not just at its start, ends or splits the
  stream inside a value.
source: synthetic
turns:
  - calls:
      - name: write_file
        arguments: {path: sample.txt, content: "data: [DONE]\n\nevent: error\n\n</tool_call>"}
    fragment: 200
  - say: ["The stream ends with ", "data: [DONE]", ", or just ", "[DONE]", " for short."]
