loopcheck: 1
id: gemini/thought-parts
title: A thought and the start of the answer share a chunk
tier: spec
fault: reasoning
since: 1
why: >-
  A thought is a text part with a flag. Joining all text shows the reasoning as the answer.
source: https://ai.google.dev/api/generate-content
dialects: [gemini]
turns:
  - events:
      - delta: [{text: "Tides turn ", thought: true}]
      - delta: [{text: twice a day., thought: true}, {text: "High tide "}]
      - {delta: [{text: is at noon., thought: false}], finish: STOP}
    means:
      say: High tide is at noon.
