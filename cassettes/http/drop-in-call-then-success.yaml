loopcheck: 1
id: http/drop-in-call-then-success
title: The connection drops inside a call, and a retry succeeds
tier: hostile
fault: [call-cut, cut]
since: 1
why: >-
  Fragments left over from the first attempt get joined to those of the second, or run as a call of
  their own.
source: synthetic
turns:
  - calls: [{name: send_email, arguments: {to: ada@example.com, subject: The invoice for March}}]
    truncate: arguments
    ending: cut
    retries:
      - calls: [{name: send_email, arguments: {to: ada@example.com, subject: The invoice for March}}]
  - say: The email is sent.
