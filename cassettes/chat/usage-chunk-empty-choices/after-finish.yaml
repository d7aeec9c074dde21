loopcheck: 1
id: chat/usage-chunk-empty-choices/after-finish
title: A usage chunk with no choices follows the finish
tier: spec
fault: empty-chunk
since: 1
why: >-
  OpenAI sends this whenever usage is asked for, and taking the first choice of it raises.
source: https://github.com/deepset-ai/haystack/pull/8968
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - data: {id: chatcmpl-loopcheck0, object: chat.completion.chunk, created: 1700000000, model: loopcheck, choices: [], usage: {prompt_tokens: 20, completion_tokens: 9, total_tokens: 29}}
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
