loopcheck: 1
id: once/repeat-next-turn
title: A one-shot tool is called again with other arguments
tier: policy
since: 1
why: >-
  Models call tools that are no longer on offer, so withdrawing one is not enough. The other tools
  must stay.
source: synthetic
needs: [one-shot]
policy: {one_shot: [render_html]}
tools:
  - {name: render_html, takes: {html: string}}
  - {name: search, takes: {query: string}}
turns:
  - calls: [{name: render_html, arguments: {html: <p>Hello</p>}}]
  - calls: [{name: render_html, arguments: {html: <p>Hello again</p>}, run: never}]
  - say: The page is ready.
expect:
  offered: {2: [search], 3: [search]}
