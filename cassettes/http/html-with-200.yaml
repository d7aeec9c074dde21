loopcheck: 1
id: http/html-with-200
title: A sign-in page comes back with status 200
tier: hostile
fault: not-a-reply
since: 1
why: >-
  A gateway's sign-in page has no `data:` lines, so a loop that checks only the status returns an
  empty answer as a success.
source: synthetic
dialects: [openai-chat]
turns:
  - headers: {content-type: text/html}
    body: |
      <!doctype html>
      <title>Sign in</title>
      <p>Your session has expired. Sign in to continue.</p>
    means: {fails: true}
