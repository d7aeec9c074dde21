loopcheck: 1
id: index/two-calls-one-index/whole
title: Two whole calls share index 0
tier: field
fault: index-reused
since: 1
why: >-
  Some servers number every parallel call 0. Keyed on the index alone, they become one call whose
  arguments are two objects back to back.
source: https://github.com/ai-dynamo/dynamo/pull/4723
dialects: [openai-chat]
turns:
  - events:
      - delta:
          role: assistant
          tool_calls:
            - index: 0
              id: callWthr1
              type: function
              function: {name: get_weather, arguments: '{"city": "Paris"}'}
      - delta:
          tool_calls:
            - index: 0
              id: callWthr2
              type: function
              function: {name: get_weather, arguments: '{"city": "Oslo"}'}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {id: callWthr1, name: get_weather, arguments: {city: Paris}}
        - {id: callWthr2, name: get_weather, arguments: {city: Oslo}}
  - say: Paris is sunny and Oslo is not.
