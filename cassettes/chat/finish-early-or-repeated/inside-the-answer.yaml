loopcheck: 1
id: chat/finish-early-or-repeated/inside-the-answer
title: A finish reason in the middle of the answer
tier: field
fault: finish-early
since: 1
why: >-
  The same relay cuts an answer down to its first words for a loop that stops reading there.
source: https://github.com/1jehuang/jcode/issues/1326
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {content: "It is safe "}
      - finish: stop
      - delta: {content: only at low tide.}
      - finish: stop
      - "[DONE]"
    means:
      say: It is safe only at low tide.
