loopcheck: 1
id: chat/content-as-array/empty-between-thinking
title: An empty string falls between two thinking chunks
tier: field
fault: content-list
since: 1
why: >-
  Taking it for text splits the thinking into two blocks, which Mistral refuses to take back.
source: https://github.com/earendil-works/pi/issues/9674
dialects: [openai-chat]
profile: mistral
turns:
  - events:
      - delta: {role: assistant}
      - delta: {content: [{type: thinking, thinking: [{type: text, text: "I need "}]}]}
      - delta: {content: ""}
      - delta: {content: [{type: thinking, thinking: [{type: text, text: the weather.}]}]}
      - delta: {tool_calls: [{index: 0, id: a1B2c3D4e, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
