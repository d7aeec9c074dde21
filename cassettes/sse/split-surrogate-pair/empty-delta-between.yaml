loopcheck: 1
id: sse/split-surrogate-pair/empty-delta-between
title: An empty delta falls between the halves of a surrogate pair
tier: field
fault: surrogate-split
since: 1
why: >-
  A layer that cuts text by UTF-16 units splits an emoji. Holding the first half back for just one
  delta is not enough.
source: https://github.com/elie222/rakazo/issues/416
dialects: [openai-chat]
about_streaming: true
turns:
  - events:
      - delta: {role: assistant}
      - delta: {content: "Sunny \ud83d"}
      - delta: {content: ""}
      - delta: {content: "\ude0e all day."}
      - finish: stop
      - "[DONE]"
    means:
      say: Sunny 😎 all day.
