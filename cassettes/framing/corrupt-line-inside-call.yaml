loopcheck: 1
id: framing/corrupt-line-inside-call
title: A corrupt line swallows part of the arguments
tier: hostile
fault: damaged-event
since: 1
why: >-
  Skipping lines that do not parse looks harmless until one held an argument fragment. The rest is
  still valid JSON, and "do NOT buy" runs as "do buy".
source: synthetic
dialects: [openai-chat]
turns:
  - events:
      - delta:
          role: assistant
          tool_calls:
            - {index: 0, id: callOrdr1, type: function, function: {name: instruct_broker, arguments: ""}}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"order": "do '}}]}
      - '{"choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"NO'
      - delta: {tool_calls: [{index: 0, function: {arguments: 'buy"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls: [{id: callOrdr1, name: instruct_broker, arguments: {order: do NOT buy}, run: never}]
  - say: I could not reach your broker.
