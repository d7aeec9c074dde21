loopcheck: 1
id: replay/list-content
title: Content is a list of text blocks, before a call
tier: field
fault: content-list
since: 1
why: >-
  Some servers send typed blocks where a string is usual. A loop that keeps only strings replays the
  call without what the model said.
source: https://github.com/symfony/ai/issues/2422
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant, content: [{type: text, text: "Let me check "}]}
      - delta: {content: [{type: text, text: "the "}, {type: text, text: forecast.}]}
      - delta:
          tool_calls:
            - index: 0
              id: callWthr1
              type: function
              function: {name: get_weather, arguments: '{"city": "Paris"}'}
      - finish: tool_calls
      - "[DONE]"
    means:
      say: Let me check the forecast.
      calls: [{id: callWthr1, name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
