loopcheck: 1
id: plain/many-calls
title: Twelve calls in one turn
tier: spec
fault: many-calls
since: 1
why: >-
  Indices that are sorted as text put 10 before 2, which pairs results with the wrong calls.
source: synthetic
turns:
  - calls:
      - {name: read_page, arguments: {page: 1}}
      - {name: read_page, arguments: {page: 2}}
      - {name: read_page, arguments: {page: 3}}
      - {name: read_page, arguments: {page: 4}}
      - {name: read_page, arguments: {page: 5}}
      - {name: read_page, arguments: {page: 6}}
      - {name: read_page, arguments: {page: 7}}
      - {name: read_page, arguments: {page: 8}}
      - {name: read_page, arguments: {page: 9}}
      - {name: read_page, arguments: {page: 10}}
      - {name: read_page, arguments: {page: 11}}
      - {name: read_page, arguments: {page: 12}}
  - say: I have read all twelve pages.
