loopcheck: 1
id: results/null
title: A tool returns null, beside one that returns text
tier: spec
since: 3
why: >-
  The loop sends a result with no content, or none at all, and the server rejects the request.
source: synthetic
needs: [rich-results]
tools: [{name: flush_queue, returns: null}, {name: get_time}]
turns:
  - calls: [{name: flush_queue}, {name: get_time}]
  - say: The queue is flushed.
