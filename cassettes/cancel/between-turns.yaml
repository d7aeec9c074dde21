loopcheck: 1
id: cancel/between-turns
title: The run is cancelled as a tool returns
tier: policy
since: 1
why: >-
  The tool did its work, so its end must be reported. The next request must not go out.
source: synthetic
needs: [cancel]
user: {cancel: after-tool}
turns:
  - calls: [{name: write_draft, arguments: {subject: Invoice}}]
  - calls: [{name: send_email, arguments: {to: ada@example.com}, run: never}]
expect:
  max_requests: 1
  may_raise: true
