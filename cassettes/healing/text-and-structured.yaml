loopcheck: 1
id: healing/text-and-structured
title: One call arrives both as text and as a structured call
tier: policy
fault: leaked-markup
since: 1
why: >-
  Some servers parse the markup and leave it in the content too. Recovering it as well sends the
  email twice.
source: synthetic
needs: [healing]
policy: {healing: true}
turns:
  - say: '<tool_call>{"name": "send_email", "arguments": {"to": "ada@example.com"}}</tool_call>'
    calls: [{id: callMail1, name: send_email, arguments: {to: ada@example.com}}]
    means:
      or_say:
        - '<tool_call>{"name": "send_email", "arguments": {"to": "ada@example.com"}}</tool_call>'
      calls: [{id: callMail1, name: send_email, arguments: {to: ada@example.com}}]
  - say: The email is sent.
