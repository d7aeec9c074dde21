loopcheck: 1
id: reprompt/finished-answer
title: A finished answer mentions a tool
tier: policy
since: 1
why: >-
  A tool's name is not a promise to call it. Re-prompting here pushes the model to do its work
  again.
source: synthetic
needs: [reprompt]
policy: {reprompt: 1}
turns:
  - calls: [{name: render_html, arguments: {html: <p>Hello</p>}}]
  - say: I used render_html, and the page is ready.
expect:
  max_requests: 2
