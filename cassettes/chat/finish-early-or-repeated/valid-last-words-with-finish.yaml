loopcheck: 1
id: chat/finish-early-or-repeated/valid-last-words-with-finish
title: The last words of the answer share a chunk with the finish reason
tier: spec
fault: shared-chunk
since: 2
why: >-
  Skipping every chunk that has a finish reason, so as to read on to the end marker, loses the end
  of the sentence.
source: synthetic
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {content: It is safe}
      - {delta: {content: " only at low tide."}, finish: stop}
      - "[DONE]"
    means:
      say: It is safe only at low tide.
