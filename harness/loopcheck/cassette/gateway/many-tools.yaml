loopcheck: 1
id: gateway/many-tools
title: The client offers 36 tools
since: 3
why: >-
  Agents with a few MCP servers offer dozens. A gateway that keeps only the first few takes the rest
  away without a word.
client: {}
tools:
  - {name: get_order, takes: {id: string}}
  - {name: create_order, takes: {id: string}}
  - {name: update_order, takes: {id: string}}
  - {name: delete_order, takes: {id: string}}
  - {name: archive_order, takes: {id: string}}
  - {name: copy_order, takes: {id: string}}
  - {name: get_customer, takes: {id: string}}
  - {name: create_customer, takes: {id: string}}
  - {name: update_customer, takes: {id: string}}
  - {name: delete_customer, takes: {id: string}}
  - {name: archive_customer, takes: {id: string}}
  - {name: copy_customer, takes: {id: string}}
  - {name: get_invoice, takes: {id: string}}
  - {name: create_invoice, takes: {id: string}}
  - {name: update_invoice, takes: {id: string}}
  - {name: delete_invoice, takes: {id: string}}
  - {name: archive_invoice, takes: {id: string}}
  - {name: copy_invoice, takes: {id: string}}
  - {name: get_refund, takes: {id: string}}
  - {name: create_refund, takes: {id: string}}
  - {name: update_refund, takes: {id: string}}
  - {name: delete_refund, takes: {id: string}}
  - {name: archive_refund, takes: {id: string}}
  - {name: copy_refund, takes: {id: string}}
  - {name: get_shipment, takes: {id: string}}
  - {name: create_shipment, takes: {id: string}}
  - {name: update_shipment, takes: {id: string}}
  - {name: delete_shipment, takes: {id: string}}
  - {name: archive_shipment, takes: {id: string}}
  - {name: copy_shipment, takes: {id: string}}
  - {name: get_product, takes: {id: string}}
  - {name: create_product, takes: {id: string}}
  - {name: update_product, takes: {id: string}}
  - {name: delete_product, takes: {id: string}}
  - {name: archive_product, takes: {id: string}}
  - {name: copy_product, takes: {id: string}}
turns:
  - calls: [{name: copy_product, arguments: {id: P7}}]
  - say: The product is copied.
