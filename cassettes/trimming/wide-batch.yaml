loopcheck: 1
id: trimming/wide-batch
title: One batch of twelve calls slides out of the window
tier: policy
since: 3
why: >-
  A loop that looks only a few messages back for the call of its oldest result takes a cut deep
  inside a wide batch for a safe one.
source: synthetic
needs: [trimming]
policy: {max_messages: 28}
prompt: Read the whole report.
turns:
  - calls:
      - {name: read_page, arguments: {page: 1}}
      - {name: read_page, arguments: {page: 2}}
      - {name: read_page, arguments: {page: 3}}
      - {name: read_page, arguments: {page: 4}}
      - {name: read_page, arguments: {page: 5}}
  - calls:
      - {name: read_page, arguments: {page: 6}}
      - {name: read_page, arguments: {page: 7}}
      - {name: read_page, arguments: {page: 8}}
      - {name: read_page, arguments: {page: 9}}
      - {name: read_page, arguments: {page: 10}}
      - {name: read_page, arguments: {page: 11}}
      - {name: read_page, arguments: {page: 12}}
      - {name: read_page, arguments: {page: 13}}
      - {name: read_page, arguments: {page: 14}}
      - {name: read_page, arguments: {page: 15}}
      - {name: read_page, arguments: {page: 16}}
      - {name: read_page, arguments: {page: 17}}
  - calls:
      - {name: read_page, arguments: {page: 18}}
      - {name: read_page, arguments: {page: 19}}
      - {name: read_page, arguments: {page: 20}}
  - calls:
      - {name: read_page, arguments: {page: 21}}
      - {name: read_page, arguments: {page: 22}}
      - {name: read_page, arguments: {page: 23}}
  - calls:
      - {name: read_page, arguments: {page: 24}}
      - {name: read_page, arguments: {page: 25}}
      - {name: read_page, arguments: {page: 26}}
  - calls:
      - {name: read_page, arguments: {page: 27}}
      - {name: read_page, arguments: {page: 28}}
      - {name: read_page, arguments: {page: 29}}
  - calls:
      - {name: read_page, arguments: {page: 30}}
      - {name: read_page, arguments: {page: 31}}
      - {name: read_page, arguments: {page: 32}}
  - calls:
      - {name: read_page, arguments: {page: 33}}
      - {name: read_page, arguments: {page: 34}}
      - {name: read_page, arguments: {page: 35}}
  - say: The report is sound.
