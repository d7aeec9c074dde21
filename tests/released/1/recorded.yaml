loopcheck: 1
title: "Recorded: 2 turns, calling weather"
why: Recorded traffic, with no fault in its responses.
source: recorded
dialects: [openai-chat]
prompt: Weather?
tools: [{name: weather, parameters: {type: object, properties: {}}, returns: sunny}]
turns:
  - request:
      url: http://127.0.0.1/v1/chat/completions
      headers: {accept: "*/*", content-type: application/json}
      body: '{"model":"m","messages":[{"role":"user","content":"Weather?"}],"stream":true,"tools":[{"type":"function","function":{"name":"weather","description":"","parameters":{"type":"object","properties":{}}}}]}'
    body: |+
      data: {"id":"chatcmpl-loopcheck0","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{"role":"assistant","content":null},"finish_reason":null}]}

      data: {"id":"chatcmpl-loopcheck0","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"id":"call01001","type":"function","function":{"name":"weather","arguments":""}}]},"finish_reason":null}]}

      data: {"id":"chatcmpl-loopcheck0","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"{\"city\":\"東京\"}"}}]},"finish_reason":null}]}

      data: {"id":"chatcmpl-loopcheck0","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{},"finish_reason":"tool_calls"}],"usage":{"prompt_tokens":10,"completion_tokens":5,"total_tokens":15}}

      data: [DONE]

    means: {calls: [{name: weather, arguments: {city: 東京}, id: call01001}]}
    headers: {content-type: text/event-stream}
    chunks: 199 272 241 243 14
    delays: 1.4 0.1 0 0 0
  - request:
      url: http://127.0.0.1/v1/chat/completions
      headers: {accept: "*/*", content-type: application/json}
      body: '{"model":"m","messages":[{"role":"user","content":"Weather?"},{"role":"assistant","content":null,"tool_calls":[{"id":"call01001","type":"function","function":{"name":"weather","arguments":"{\"city\":\"東京\"}"}}]},{"role":"tool","tool_call_id":"call01001","content":"sunny"}],"stream":true,"tools":[{"type":"function","function":{"name":"weather","description":"","parameters":{"type":"object","properties":{}}}}]}'
    body: |+
      data: {"id":"chatcmpl-loopcheck1","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

      data: {"id":"chatcmpl-loopcheck1","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{"content":"Sunny."},"finish_reason":null}]}

      data: {"id":"chatcmpl-loopcheck1","object":"chat.completion.chunk","created":1700000000,"model":"loopcheck","choices":[{"index":0,"delta":{},"finish_reason":"stop"}],"usage":{"prompt_tokens":10,"completion_tokens":5,"total_tokens":15}}

      data: [DONE]

    means: {say: Sunny.}
    headers: {content-type: text/event-stream}
    chunks: 197 184 237 14
    delays: 1.2 0.1 0 0
expect: {derived: true}
