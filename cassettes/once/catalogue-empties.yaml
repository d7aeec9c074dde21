loopcheck: 1
id: once/catalogue-empties
title: The only tool is one-shot, and succeeds
tier: policy
since: 1
why: >-
  With nothing left to offer, the next request must still go out, and must not invite the call
  again.
source: synthetic
needs: [one-shot]
policy: {one_shot: [render_html]}
turns:
  - calls: [{name: render_html, arguments: {html: <p>Hello</p>}}]
  - say: The page is ready.
expect:
  max_requests: 2
  withdrawn: {2: [render_html]}
