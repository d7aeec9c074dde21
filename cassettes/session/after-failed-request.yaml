loopcheck: 1
id: session/after-failed-request
title: The first message fails before any reply
tier: hostile
fault: error-status
since: 3
why: >-
  The history then has two messages of the user in a row. A loop that merges them for the request
  may store from the wrong position, and skip the next call.
source: https://github.com/HKUDS/nanobot/pull/4306
needs: [session]
prompt: Hello, is anybody there?
turns:
  - {status: 500, headers: {retry-after-ms: "1"}}
then:
  - prompt: Where is order 7?
    turns:
      - calls: [{name: lookup, arguments: {order: 7}}]
      - say: Order 7 left the warehouse on Monday.
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
