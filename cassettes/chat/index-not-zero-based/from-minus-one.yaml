loopcheck: 1
id: chat/index-not-zero-based/from-minus-one
title: The first call has index -1 and the second 0
tier: field
fault: index-irregular
since: 1
why: >-
  A gateway subtracts one for a text block that was never sent. In Python, -1 quietly means the
  last item of a list.
source: https://github.com/aws-samples/bedrock-access-gateway/pull/247
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: -1, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: -1, function: {arguments: '{"city":"Oslo"}'}}]}
      - delta: {tool_calls: [{index: 0, id: call_b, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":"Lima"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
