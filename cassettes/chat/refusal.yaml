loopcheck: 1
id: chat/refusal
title: The model declines in the refusal field
tier: hostile
fault: refusal
since: 1
why: >-
  Content stays null, so a loop that reads only content returns an empty answer and nobody learns
  why.
source: https://platform.openai.com/docs/api-reference/chat-streaming
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {content: null, refusal: "I cannot help "}
      - delta: {refusal: with that.}
      - finish: stop
      - "[DONE]"
    means:
      say: I cannot help with that.
