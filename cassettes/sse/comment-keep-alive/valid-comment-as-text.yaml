loopcheck: 1
id: sse/comment-keep-alive/valid-comment-as-text
title: An answer whose lines look like SSE comments
tier: spec
since: 1
why: >-
  A comment starts a line of the stream. Filtering the text for one removes part of the answer.
source: synthetic
about_streaming: true
turns:
  - say: ["The log shows:", "\n\n", ": OPENROUTER PROCESSING", "\n", ": ping", "\n", ":"]
