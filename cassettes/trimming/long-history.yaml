loopcheck: 1
id: trimming/long-history
title: The given history is past the limit, and the run outgrows it again
tier: policy
since: 3
why: >-
  The first request already needs a cut. A loop that then keeps the first message of the user, and
  not the current one, has the model work on an old question.
source: synthetic
needs: [trimming, history]
policy: {max_messages: 9}
system: You help the customers of a shop.
history:
  - user: Where is my first order?
  - calls:
      - {id: earlier01, name: get_order, arguments: {order: 1}, result: Order 1 is on file.}
  - say: It has been delivered.
  - user: And the next two?
  - calls:
      - {id: earlier02, name: get_order, arguments: {order: 2}, result: Order 2 is on file.}
      - {id: earlier03, name: get_order, arguments: {order: 3}, result: Order 3 is on file.}
  - say: Both are on their way.
  - user: Is the fourth one paid?
  - calls:
      - {id: earlier04, name: get_order, arguments: {order: 4}, result: Order 4 is on file.}
  - say: Yes, it was paid on Monday.
  - user: What about the last two?
  - calls:
      - {id: earlier05, name: get_order, arguments: {order: 5}, result: Order 5 is on file.}
      - {id: earlier06, name: get_order, arguments: {order: 6}, result: Order 6 is on file.}
  - say: They are still being packed.
prompt: Track each of the parcels for me.
turns:
  - calls: [{name: track, arguments: {parcel: 1}}]
  - calls: [{name: track, arguments: {parcel: 2}}, {name: track, arguments: {parcel: 3}}]
  - calls: [{name: track, arguments: {parcel: 4}}]
  - calls: [{name: track, arguments: {parcel: 5}}]
  - calls: [{name: track, arguments: {parcel: 6}}]
  - say: All of them arrive this week.
