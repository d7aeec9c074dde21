loopcheck: 1
id: healing/early-release
title: Ordinary text goes on after a block that is never closed
tier: policy
fault: leaked-markup
since: 1
why: >-
  One stray marker must not silence the rest of a long answer. Text released at a hold limit has to
  join up with what follows, with nothing lost or repeated.
source: synthetic
needs: [healing]
about_streaming: true
policy: {healing: true}
tools:
  - {name: write_file, takes: {content: string}}
turns:
  - say: !join
      - '<tool_call>{"name": "write_file", "arguments": {"content": "'
      - !repeat ["0123456789", 7000]
      - !repeat [" That was only an example.", 200]
    fragment: 1024
