loopcheck: 1
id: index/negative
title: A second call has index -1
tier: field
fault: index-irregular
since: 1
why: >-
  A gateway that subtracts one from a block number can go below zero. Used as a list position, -1 is
  the call before, which is then overwritten.
source: https://github.com/aws-samples/bedrock-access-gateway/pull/247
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
            - index: -1
              id: callTime1
              type: function
              function: {name: get_time, arguments: '{"zone": "CET"}'}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {id: callWthr1, name: get_weather, arguments: {city: Paris}}
        - {id: callTime1, name: get_time, arguments: {zone: CET}}
  - say: It is a sunny noon in Paris.
