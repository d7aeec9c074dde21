loopcheck: 1
id: profile/groq/reasoning-stays-out
title: Reasoning comes before a call, on Groq
tier: field
fault: reasoning
since: 1
why: >-
  Groq streams `reasoning` and rejects `reasoning_content`. A loop that stores the one and replays
  it as the other, as DeepSeek wants, gets a 400.
source: https://github.com/tashfeenahmed/freellmapi/issues/1070
dialects: [openai-chat]
profile: groq
turns:
  - events:
      - delta: {role: assistant, reasoning: The weather tool will know.}
      - delta:
          tool_calls:
            - index: 0
              id: callWthr1
              type: function
              function: {name: get_weather, arguments: '{"city": "Paris"}'}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls: [{id: callWthr1, name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
