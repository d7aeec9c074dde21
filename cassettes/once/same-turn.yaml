loopcheck: 1
id: once/same-turn
title: A one-shot tool is called twice in one turn
tier: policy
since: 1
why: >-
  A loop that checks the whole batch before it runs any of it finds the tool unused both times.
source: synthetic
needs: [one-shot]
policy: {one_shot: [render_html]}
turns:
  - calls:
      - {name: render_html, arguments: {html: <p>Hello</p>}}
      - {name: render_html, arguments: {html: <p>Hello again</p>}, run: never}
  - say: The page is ready.
expect:
  max_requests: 2
  withdrawn: {2: [render_html]}
