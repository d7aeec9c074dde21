loopcheck: 1
id: chat/arguments-as-object/not-streamed
title: A reply that is not streamed has an object for arguments
tier: field
fault: arguments-not-text
since: 2
why: >-
  llama.cpp has answered like this. Whole replies take another path through a loop than deltas do,
  and that path often sends the message back just as it came.
source: https://github.com/ggml-org/llama.cpp/issues/20198
dialects: [openai-chat]
turns:
  - headers: {content-type: application/json}
    body: '{"id":"chatcmpl-loopcheck0","object":"chat.completion","created":1700000000,"model":"loopcheck","choices":[{"index":0,"message":{"role":"assistant","content":null,"tool_calls":[{"id":"call_a","type":"function","function":{"name":"get_weather","arguments":{"city":"Oslo"}}}]},"finish_reason":"tool_calls"}],"usage":{"prompt_tokens":20,"completion_tokens":9,"total_tokens":29}}'
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
