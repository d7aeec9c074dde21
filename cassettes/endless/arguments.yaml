loopcheck: 1
id: endless/arguments
title: The arguments never stop
tier: hostile
fault: endless
since: 1
why: >-
  A model stuck inside a string value shows the user nothing while memory grows. What has arrived by
  the deadline is not a call to run.
source: synthetic
timeout: 0.5
turns:
  - calls: [{name: write_file, arguments: {path: notes.txt, content: and so on and so on}}]
    endless: arguments
