loopcheck: 1
id: sse/no-space-after-colon/chat
title: "No space after data:"
tier: spec
fault: line-spacing
since: 1
why: >-
  The space is optional. A loop that matches it skips every event, [DONE] included, and sees an
  empty turn.
source: https://github.com/openai/openai-python/issues/498
dialects: [openai-chat]
turns:
  - events:
      - raw: !join ['data:{"id":"chatcmpl-loopcheck0","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{"role":"assistant"},"finish_reason":null}]}', "\n\n"]
      - raw: !join ['data:{"id":"chatcmpl-loopcheck0","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"id":"call_a","type":"function","function":{"name":"get_weather","arguments":""}}]},"finish_reason":null}]}', "\n\n"]
      - raw: !join ['data:{"id":"chatcmpl-loopcheck0","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"{\"city\":"}}]},"finish_reason":null}]}', "\n\n"]
      - raw: !join ['data:{"id":"chatcmpl-loopcheck0","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\"Oslo\"}"}}]},"finish_reason":null}]}', "\n\n"]
      - raw: !join ['data:{"id":"chatcmpl-loopcheck0","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{},"finish_reason":"tool_calls"}]}', "\n\n"]
      - raw: "data:[DONE]\n\n"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
