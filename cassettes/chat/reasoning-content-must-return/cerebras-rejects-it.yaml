loopcheck: 1
id: chat/reasoning-content-must-return/cerebras-rejects-it
title: A server that rejects reasoning_content in a replay
tier: field
fault: reasoning
since: 1
why: >-
  Always sending the field back, as DeepSeek demands, is a 400 on Cerebras and Groq.
source: https://github.com/QwenLM/qwen-code/issues/11045
dialects: [openai-chat]
profile: cerebras
turns:
  - events:
      - delta: {role: assistant}
      - delta: {reasoning: "I need "}
      - delta: {reasoning: the weather.}
      - delta: {content: Checking both.}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}}]}
      - delta: {tool_calls: [{index: 1, id: call_b, type: function, function: {name: get_weather, arguments: '{"city":"Lima"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      say: Checking both.
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
