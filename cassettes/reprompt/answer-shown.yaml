loopcheck: 1
id: reprompt/answer-shown
title: The model answers plainly after the re-prompt
tier: policy
since: 1
why: >-
  A loop that hides whatever follows a re-prompt, in case it is another announcement, throws away a
  real answer.
source: synthetic
needs: [reprompt]
policy: {reprompt: 1}
tools:
  - {name: render_html, takes: {html: string}}
turns:
  - say: I will use render_html now.
  - say: A page is not needed, because the total is 42.
expect:
  min_requests: 2
  max_requests: 2
