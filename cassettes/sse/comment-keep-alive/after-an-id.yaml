loopcheck: 1
id: sse/comment-keep-alive/after-an-id
title: A comment follows events that have ids
tier: spec
fault: comments
since: 1
why: >-
  The last id outlives its event. A decoder that dispatches whenever it holds any field then emits
  an event with no data.
source: https://github.com/theopenco/llmgateway/pull/2334
dialects: [openai-chat]
turns:
  - events:
      - raw: !join ["id: 0\n", 'data: {"id":"chatcmpl-loopcheck0","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{"role":"assistant"},"finish_reason":null}]}', "\n\n"]
      - raw: !join ["id: 1\n", 'data: {"id":"chatcmpl-loopcheck0","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"id":"call_a","type":"function","function":{"name":"get_weather","arguments":""}}]},"finish_reason":null}]}', "\n\n"]
      - raw: !join ["id: 2\n", 'data: {"id":"chatcmpl-loopcheck0","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"{\"city\":"}}]},"finish_reason":null}]}', "\n\n"]
      - raw: ": ping\n\n"
      - raw: !join ["id: 3\n", 'data: {"id":"chatcmpl-loopcheck0","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\"Oslo\"}"}}]},"finish_reason":null}]}', "\n\n"]
      - raw: !join ["id: 4\n", 'data: {"id":"chatcmpl-loopcheck0","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{},"finish_reason":"tool_calls"}]}', "\n\n"]
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
