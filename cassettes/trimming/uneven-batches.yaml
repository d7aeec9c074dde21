loopcheck: 1
id: trimming/uneven-batches
title: Batches of one to three calls outgrow the limit, under a system prompt
tier: policy
since: 3
why: >-
  A loop that takes each round for two messages, or drops one round for each that it adds, cuts
  into a batch or stays too long. The system prompt is the oldest message, and must stay.
source: synthetic
needs: [trimming]
policy: {max_messages: 11}
system: You review reports, and never change them.
prompt: Read the whole report.
turns:
  - say: I go on at page 1.
    calls: [{name: read_page, arguments: {page: 1}}]
  - say: I go on at page 2.
    calls: [{name: read_page, arguments: {page: 2}}]
  - say: I go on at page 3.
    calls: [{name: read_page, arguments: {page: 3}}, {name: read_page, arguments: {page: 4}}]
  - say: I go on at page 5.
    calls: [{name: read_page, arguments: {page: 5}}]
  - say: I go on at page 6.
    calls:
      - {name: read_page, arguments: {page: 6}}
      - {name: read_page, arguments: {page: 7}}
      - {name: read_page, arguments: {page: 8}}
  - say: I go on at page 9.
    calls: [{name: read_page, arguments: {page: 9}}]
  - say: I go on at page 10.
    calls:
      - {name: read_page, arguments: {page: 10}}
      - {name: read_page, arguments: {page: 11}}
      - {name: read_page, arguments: {page: 12}}
  - say: The report is sound.
