loopcheck: 1
id: results/several-rounds
title: Results of several kinds stay in the conversation for three rounds
tier: spec
since: 3
why: >-
  A result is right in the first request, and is dropped or changed when the history is rebuilt.
source: synthetic
needs: [rich-results]
tools:
  - {name: count_items, returns: 0}
  - {name: list_sizes, returns: [38, 40.5, 42]}
  - {name: add_item, takes: {size: integer}}
turns:
  - calls: [{name: count_items}]
  - calls: [{name: list_sizes}]
  - calls: [{name: add_item, arguments: {size: 42}}]
  - say: I added one pair to the empty basket.
