loopcheck: 1
id: chat/content-as-array/thinking-then-answer
title: Content is a list of thinking and text chunks, then plain text
tier: field
fault: content-list
since: 3
why: >-
  Mistral's reasoning models change the type of content in mid-stream. Joining it raises, or shows
  the thinking as the answer.
source: https://github.com/symfony/ai/issues/2422
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {content: [{type: thinking, thinking: [{type: text, text: "Tides turn "}]}]}
      - delta: {content: [{type: thinking, thinking: [{type: text, text: twice a day.}]}, {type: text, text: "High tide "}]}
      - delta: {content: is at noon.}
      - finish: stop
      - "[DONE]"
    means:
      say: High tide is at noon.
