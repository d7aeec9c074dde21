loopcheck: 1
id: profile/anthropic/note-after-results
title: A note and a result share a turn, on Anthropic
tier: policy
since: 1
why: >-
  Results must open the message that follows their calls. A note about a skipped call that goes in
  front of them gets a 400.
source: https://github.com/anthropics/claude-code/issues/473
dialects: [anthropic-messages]
profile: anthropic
needs: [notes]
policy: {notes: true}
tools:
  - {name: read_file, takes: {path: string}}
turns:
  - calls:
      - {name: delete_file, arguments: {path: old.txt}}
      - {name: read_file, arguments: {path: new.txt}}
  - say: I read the new file, but cannot delete the old one.
