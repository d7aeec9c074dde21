loopcheck: 1
id: healing/unterminated-block
title: A block is opened and never closed
tier: policy
fault: leaked-markup
since: 1
why: >-
  Text held back for a closing marker that never comes is lost unless the loop lets go of it.
  Closing the block on the model's behalf runs half a call.
source: synthetic
needs: [healing]
policy: {healing: true}
tools:
  - {name: write_file, takes: {content: string}}
turns:
  - say: !join
      - '<tool_call>{"name": "write_file", "arguments": {"content": "'
      - !repeat ["0123456789", 7000]
    fragment: 1024
