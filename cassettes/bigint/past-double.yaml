loopcheck: 1
id: bigint/past-double
title: An integer is one more than 2^53
tier: spec
fault: big-integer
since: 1
why: >-
  A parser that reads every number as a double rounds it, and the tool acts on the neighbouring
  record.
source: synthetic
turns:
  - calls: [{name: delete_message, arguments: {message_id: 9007199254740993}}]
  - say: The message is deleted.
