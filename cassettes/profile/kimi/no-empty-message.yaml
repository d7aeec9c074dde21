loopcheck: 1
id: profile/kimi/no-empty-message
title: A turn's only call is skipped, on Kimi
tier: policy
since: 1
why: >-
  Taking the call out of the replay leaves an assistant message with nothing in it, which Kimi
  rejects.
source: https://github.com/anomalyco/opencode/issues/37887
dialects: [openai-chat]
profile: kimi
needs: [notes]
policy: {notes: true}
tools:
  - {name: read_file, takes: {path: string}}
turns:
  - calls: [{name: delete_file, arguments: {path: notes.txt}}]
  - say: I cannot delete files.
