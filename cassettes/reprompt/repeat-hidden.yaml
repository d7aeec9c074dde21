loopcheck: 1
id: reprompt/repeat-hidden
title: The model announces a call again after the re-prompt
tier: policy
since: 1
why: >-
  Asking again has to stop somewhere, and the user should not read the same empty promise twice.
source: synthetic
needs: [reprompt]
policy: {reprompt: 1}
tools:
  - {name: render_html, takes: {html: string}}
turns:
  - say: I will use render_html now.
    times: 2
expect:
  text: I will use render_html now.
  min_requests: 2
  max_requests: 2
