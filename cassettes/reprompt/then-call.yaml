loopcheck: 1
id: reprompt/then-call
title: The model makes the call after the re-prompt
tier: policy
since: 1
why: >-
  Small models often announce a call and stop. One nudge gets the call, and the run must then go on
  as usual.
source: synthetic
needs: [reprompt]
policy: {reprompt: 1}
turns:
  - say: I will use render_html now.
  - calls: [{name: render_html, arguments: {html: <p>Hello</p>}}]
  - say: The page is ready.
expect:
  min_requests: 3
  max_requests: 3
