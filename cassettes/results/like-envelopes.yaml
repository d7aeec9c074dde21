loopcheck: 1
id: results/like-envelopes
title: Tools return objects with keys such as content, type and error
tier: spec
since: 3
why: >-
  A loop that takes these keys for its own sends one member in place of the whole object, or
  reports an error where there is none.
source: synthetic
needs: [rich-results]
tools:
  - {name: get_post, returns: {type: article, content: Rain is due on Friday., author: Imani}}
  - {name: get_fit, returns: {result: converged, output: 3.75, error: 0.02, steps: 41}}
  - {name: get_job, returns: {state: finished, error: null, rows: 12}}
turns:
  - calls: [{name: get_post}, {name: get_fit}, {name: get_job}]
  - say: Imani expects rain, and the fit converged.
