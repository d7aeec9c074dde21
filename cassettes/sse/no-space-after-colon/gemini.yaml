loopcheck: 1
id: sse/no-space-after-colon/gemini
title: "No space after data: in a Gemini stream"
tier: spec
fault: line-spacing
since: 1
why: >-
  The whole call is in one event, so missing its prefix loses the turn.
source: https://github.com/djinnos/djinn/pull/756
dialects: [gemini]
turns:
  - events:
      - raw: !join ['data:{"candidates":[{"content":{"role":"model","parts":[{"functionCall":{"name":"get_weather","args":{"city":"Oslo"}}}]},"finishReason":"STOP","index":0}],"usageMetadata":{"promptTokenCount":20,"candidatesTokenCount":9,"totalTokenCount":29},"modelVersion":"loopcheck"}', "\n\n"]
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
