loopcheck: 1
id: sse/last-event-unterminated
title: The last event has no blank line after it
tier: field
fault: last-event-unterminated
since: 1
why: >-
  A strict decoder discards an unfinished event. In Gemini that one event holds the call and the
  finish reason.
source: https://html.spec.whatwg.org/multipage/server-sent-events.html
dialects: [gemini]
turns:
  - events:
      - delta: [{text: Checking Oslo.}]
      - raw: !join ['data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{"name":"get_weather","args":{"city":"Oslo"}}}]},"finishReason":"STOP","index":0}],"usageMetadata":{"promptTokenCount":20,"candidatesTokenCount":9,"totalTokenCount":29},"modelVersion":"loopcheck"}', "\n"]
    means:
      say: Checking Oslo.
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
