loopcheck: 1
id: profile/mistral/no-note-after-result
title: A call is skipped beside one that runs, on Mistral
tier: policy
since: 1
why: >-
  Mistral has refused a user message straight after a result, so word of a skipped call has to
  travel as that call's result.
source: https://github.com/onyx-dot-app/onyx/issues/6458
dialects: [openai-chat]
profile: mistral
needs: [notes]
policy: {notes: true}
tools:
  - {name: read_file, takes: {path: string}}
turns:
  - calls:
      - {name: read_file, arguments: {path: new.txt}}
      - {name: delete_file, arguments: {path: old.txt}}
  - say: I read the new file, but cannot delete the old one.
