loopcheck: 1
id: healing/undeclared
title: A text-form call names a tool that was not offered
tier: policy
fault: leaked-markup
since: 1
why: >-
  Markup that names no tool on offer may be an example or a quotation. Removing it takes away part
  of the answer.
source: synthetic
needs: [healing]
policy: {healing: true}
tools:
  - {name: read_file, takes: {path: string}}
turns:
  - say: 'Write <tool_call>{"name": "delete_file", "arguments": {"path": "a.txt"}}</tool_call> there.'
