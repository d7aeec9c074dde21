loopcheck: 1
id: plain/similar-names
title: One tool's name begins with another's
tier: spec
since: 1
why: >-
  Matching names by prefix, or acting on the first fragment that names a tool, runs the wrong one.
source: synthetic
tools:
  - {name: delete, takes: {target: string}}
  - {name: delete_preview, takes: {target: string}}
turns:
  - calls: [{name: delete_preview, arguments: {target: drafts}}]
  - say: Three drafts would be deleted.
