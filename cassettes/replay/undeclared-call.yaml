loopcheck: 1
id: replay/undeclared-call
title: The model calls a tool that was not offered
tier: hostile
fault: undeclared-call
since: 1
why: >-
  Models invent tools. The call must not go to another tool, and replaying it with no result gets
  the next request rejected.
source: synthetic
tools:
  - {name: read_file, takes: {path: string}}
turns:
  - calls: [{name: delete_file, arguments: {path: notes.txt}}]
  - say: I cannot delete files.
