loopcheck: 1
id: http/html-error-page-then-success
title: A proxy answers 504 with an HTML page, and a retry succeeds
tier: hostile
fault: error-status
since: 2
why: >-
  The page is in no dialect's error format. A loop may raise or try again, but the page must not
  reach the answer or the conversation.
source: synthetic
turns:
  - status: 504
    headers: {content-type: text/html, retry-after-ms: "10"}
    body: |
      <html><body><h1>504 Gateway Time-out</h1></body></html>
    means: {fails: true}
    retries:
      - calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
