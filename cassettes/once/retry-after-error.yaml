loopcheck: 1
id: once/retry-after-error
title: A one-shot tool fails and is called again
tier: policy
fault: tool-raises
since: 1
why: >-
  A tool that is used up by a failure leaves the model no way to correct its mistake.
source: synthetic
needs: [one-shot]
policy: {one_shot: [render_html]}
tools:
  - name: render_html
    takes: {html: string}
    answers: [{raises: unclosed tag}, {returns: rendered}]
turns:
  - calls: [{name: render_html, arguments: {html: <p>Hello}}]
  - calls: [{name: render_html, arguments: {html: <p>Hello</p>}}]
  - say: The page is ready.
expect:
  offered: {2: [render_html]}
