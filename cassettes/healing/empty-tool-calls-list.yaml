loopcheck: 1
id: healing/empty-tool-calls-list
title: An empty `tool_calls` list comes before a text-form call
tier: policy
fault: leaked-markup
since: 1
why: >-
  Some servers put an empty list on every chunk. A loop that takes the key for a structured call
  turns recovery off just when it is needed.
source: synthetic
dialects: [openai-chat]
needs: [healing]
policy: {healing: true}
turns:
  - events:
      - delta: {role: assistant, content: "", tool_calls: []}
      - delta: {content: '<tool_call>{"name": "get_weather", ', tool_calls: []}
      - delta: {content: '"arguments": {"city": "Paris"}}</tool_call>'}
      - finish: stop
      - "[DONE]"
    means:
      calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
expect:
  hidden: [<tool_call>, </tool_call>]
