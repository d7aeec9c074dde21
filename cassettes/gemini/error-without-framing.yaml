loopcheck: 1
id: gemini/error-without-framing
title: "An error body follows the events, with no data: before it"
tier: hostile
fault: [damaged-event, cut]
since: 1
why: >-
  A failure in mid-stream can arrive as plain JSON. An SSE reader skips those lines and returns
  the text so far.
source: synthetic
dialects: [gemini]
turns:
  - events:
      - delta: [{text: "It is safe "}]
      - raw: "{\n  \"error\": {\n    \"code\": 503,\n    \"message\": \"The model is overloaded.\",\n    \"status\": \"UNAVAILABLE\"\n  }\n}\n"
    means:
      say: It is safe only at low tide.
      fails: true
