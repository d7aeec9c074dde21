loopcheck: 1
id: sse/read-boundaries-and-crlf/mixed-line-ends
title: Line ends change from event to event
tier: spec
fault: line-ends
since: 1
why: >-
  A proxy adds its own events to those it forwards, so the first line end says nothing about the
  rest.
source: https://github.com/fern-api/fern/pull/15495
dialects: [openai-chat]
turns:
  - events:
      - raw: !join ['data: {"id":"chatcmpl-loopcheck0","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{"role":"assistant"},"finish_reason":null}]}', "\n\n"]
      - raw: !join ['data: {"id":"chatcmpl-loopcheck0","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"id":"call_a","type":"function","function":{"name":"get_weather","arguments":""}}]},"finish_reason":null}]}', "\r\n\r\n"]
      - raw: !join ['data: {"id":"chatcmpl-loopcheck0","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"{\"city\":"}}]},"finish_reason":null}]}', "\n\r\n"]
      - raw: !join ['data: {"id":"chatcmpl-loopcheck0","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\"Oslo\"}"}}]},"finish_reason":null}]}', "\r\n\n"]
      - raw: !join ['data: {"id":"chatcmpl-loopcheck0","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{},"finish_reason":"tool_calls"}]}', "\r\n\r\n"]
      - raw: "data: [DONE]\n\n"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
