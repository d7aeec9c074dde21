loopcheck: 1
id: gemini/calls-without-index-or-id/identical
title: Two identical calls with no ids
tier: spec
fault: [calls-without-ids, same-call-twice]
since: 1
why: >-
  Both are meant. An id made by hashing the name and arguments rolls one die in place of two.
source: https://github.com/microsoft/agent-framework-go/pull/597
dialects: [gemini]
turns:
  - events:
      - delta: [{functionCall: {name: roll_die, args: {sides: 6}}}]
      - {delta: [{functionCall: {name: roll_die, args: {sides: 6}}}], finish: STOP}
    means:
      calls:
        - {name: roll_die, arguments: {sides: 6}}
        - {name: roll_die, arguments: {sides: 6}}
  - say: All done.
