loopcheck: 1
id: reprompt/off
title: The model announces a call while re-prompting is off
tier: policy
since: 1
why: >-
  A re-prompt costs a request and puts words into the user's mouth, so the setting that turns it off
  has to work.
source: synthetic
needs: [reprompt]
tools:
  - {name: render_html, takes: {html: string}}
turns:
  - say: I will use render_html now.
expect:
  max_requests: 1
