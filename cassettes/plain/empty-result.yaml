loopcheck: 1
id: plain/empty-result
title: A tool returns an empty string
tier: spec
since: 1
why: >-
  An empty result is still a result. Leaving it out as falsy leaves its call unanswered.
source: synthetic
tools:
  - {name: make_folder, takes: {path: string}, returns: ""}
turns:
  - calls: [{name: make_folder, arguments: {path: build}}]
  - say: The folder is there.
