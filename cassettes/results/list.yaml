loopcheck: 1
id: results/list
title: A tool returns a list of objects
tier: spec
since: 3
why: >-
  A loop that serialises only objects sends a list as a repr, or only its first item.
source: synthetic
needs: [rich-results]
tools:
  - name: list_stops
    returns: [{city: Ghent, open: true}, {city: Lille, open: false}, {city: Metz, open: null}]
turns:
  - calls: [{name: list_stops}]
  - say: Only Ghent is open.
