loopcheck: 1
id: healing/closing-tag-in-argument
title: A text-form call holds its own closing tag in a string
tier: policy
fault: leaked-markup
since: 3
why: >-
  The body is JSON, so the call ends at the first closing tag outside a string. A lazy pattern stops
  too soon, and the call is lost.
source: synthetic
needs: [healing]
policy: {healing: true}
turns:
  - say: '<tool_call>{"name": "save_note", "arguments": {"text": "Put it between <tool_call> and </tool_call>."}}</tool_call>'
    means:
      calls: [{name: save_note, arguments: {text: Put it between <tool_call> and </tool_call>.}}]
  - say: The note is saved.
expect:
  hidden: [<tool_call>, </tool_call>]
