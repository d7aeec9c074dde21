loopcheck: 1
id: reprompt/not-after-one-shot
title: The model announces a one-shot tool that has already run
tier: policy
since: 1
why: >-
  Urging the model to call a tool that it may no longer use wastes a turn on a call that would be
  refused.
source: synthetic
needs: [reprompt, one-shot]
policy: {reprompt: 1, one_shot: [render_html]}
tools:
  - {name: render_html, takes: {html: string}}
  - {name: search, takes: {query: string}}
turns:
  - calls: [{name: render_html, arguments: {html: <p>Hello</p>}}]
  - say: I will use render_html now.
expect:
  max_requests: 2
