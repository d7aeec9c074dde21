loopcheck: 1
id: trimming/under-the-limit
title: A conversation stays just under the limit
tier: policy
since: 3
why: >-
  A loop that trims before it has to makes the model forget results for which there was room.
source: synthetic
needs: [trimming]
policy: {max_messages: 11}
prompt: Add up the four invoices.
turns:
  - calls: [{name: get_invoice, arguments: {number: 1}}]
  - calls: [{name: get_invoice, arguments: {number: 2}}]
  - calls: [{name: get_invoice, arguments: {number: 3}}]
  - calls: [{name: get_invoice, arguments: {number: 4}}]
  - say: They come to ninety euros.
