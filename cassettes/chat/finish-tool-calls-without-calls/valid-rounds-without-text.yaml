loopcheck: 1
id: chat/finish-tool-calls-without-calls/valid-rounds-without-text
title: Six turns in a row have a call and no text
tier: spec
since: 2
why: >-
  A guard against endless empty turns that goes by the text, and not by the calls, gives up on a
  model that is working.
source: synthetic
turns:
  - calls: [{name: read_page, arguments: {page: 1}}]
  - calls: [{name: read_page, arguments: {page: 2}}]
  - calls: [{name: read_page, arguments: {page: 3}}]
  - calls: [{name: read_page, arguments: {page: 4}}]
  - calls: [{name: read_page, arguments: {page: 5}}]
  - calls: [{name: read_page, arguments: {page: 6}}]
  - say: All done.
