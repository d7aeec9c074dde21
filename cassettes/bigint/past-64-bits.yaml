loopcheck: 1
id: bigint/past-64-bits
title: An integer needs more than 64 bits
tier: spec
fault: big-integer
since: 1
why: >-
  Fast JSON libraries reject such a number, or quietly make it a float, where the standard one keeps
  it.
source: synthetic
turns:
  - calls: [{name: factorise, arguments: {number: 340282366920938463463374607431768211457}}]
  - say: It has two prime factors.
