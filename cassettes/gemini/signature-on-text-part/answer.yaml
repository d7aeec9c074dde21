loopcheck: 1
id: gemini/signature-on-text-part/answer
title: A piece of the answer carries a signature
tier: spec
fault: reasoning
since: 3
why: >-
  A signature does not make a part a thought. Treating it as one hides that piece of the answer.
source: https://github.com/aaif-goose/goose/pull/7204
dialects: [gemini]
turns:
  - events:
      - delta: [{text: "High tide ", thoughtSignature: "c2lnbmVkOiBhbnN3ZXI="}]
      - {delta: [{text: is at noon.}], finish: STOP}
    means:
      say: High tide is at noon.
