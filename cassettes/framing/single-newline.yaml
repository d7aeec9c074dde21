loopcheck: 1
id: framing/single-newline
title: Events have no blank line between them
tier: field
fault: missing-blank-line
since: 1
why: >-
  Hand-written servers end each event with one newline. A strict SSE parser sees a single event that
  is not JSON, or no event at all, and returns an empty answer.
source: synthetic
dialects: [openai-chat]
turns:
  - body: |
      data: {"choices":[{"index":0,"delta":{"role":"assistant","content":"Let me look."}}]}
      data: {"choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"id":"callWthr1","type":"function","function":{"name":"get_weather","arguments":"{\"city\":"}}]}}]}
      data: {"choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\"Paris\"}"}}]}}]}
      data: {"choices":[{"index":0,"delta":{},"finish_reason":"tool_calls"}]}
      data: [DONE]
    headers: {content-type: text/event-stream}
    means:
      say: Let me look.
      calls: [{id: callWthr1, name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
