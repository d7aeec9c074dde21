loopcheck: 1
id: gateway/whole/calls
title: Text and two calls come in one body
since: 3
why: >-
  A gateway translates a reply that is not streamed with other code than a stream.
client: {stream: false}
turns:
  - say: "I will look up both. One moment…\n\n"
    calls:
      - {name: get_order, arguments: {id: 9007199254740993, note: "Zoë’s 📦"}}
      - {name: list_orders, arguments: {}}
  - say: Both orders have shipped.
