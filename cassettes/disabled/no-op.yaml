loopcheck: 1
id: disabled/no-op
title: A call to a tool that is switched off is skipped with a note
tier: policy
fault: undeclared-call
since: 1
why: >-
  Dropping the call in silence sends the same request again, and gets the same call. The model has
  to be told, and asked again.
source: synthetic
needs: [notes]
policy: {notes: true}
tools:
  - {name: read_file, takes: {path: string}}
turns:
  - calls: [{name: delete_file, arguments: {path: notes.txt}}]
  - say: I cannot delete files.
expect:
  min_requests: 2
